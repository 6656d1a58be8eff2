"""The page's own texts, by the keys that its scripts use. A game's texts are in its page.py."""

from firmware_host.table import say, say_plural
from firmware_host.table.phrases import Catalogue

_FRAME = {
    "table": say("Table"),
    "how_to_play": say("How to play"),
    "past_games": say("Past games"),
    "statistics": say("Statistics"),
    "exhibit": say("Full screen"),
    "leave_exhibit": say("Leave full screen"),
    "language": say("Language"),
    "sound": say("Sound"),
    "speech": say("Speech"),
    "close": say("Close"),
    "model_made": say("Translations are model-made."),
    "offline": say("The table is not answering. Trying again..."),
    "crowded": say("Too many pages are open on this table. Trying again..."),
    "view_only": say("You are watching. To play, choose Invite phones in the table's menu."),
    "sent_away": say("This phone has been sent away. To join again, scan a new code."),
    "try_again": say("Try again"),
    "unreadable": say("This cannot be read just now."),
}

_TABLE = {
    "board": say("The board"),
    "screen": say("The table's screen"),
    "buttons": say("The buttons"),
    "players": say("Players"),
    "seat": say("Seat {seat}"),
    "computer_seat": say("Computer {seat}"),
    "out": say("Out"),
    "to_play": say("To play"),
    "winner": say("Winner"),
    "draw": say("Draw"),
    "demo": say("A demo game is playing. Press any button to play."),
    "menu": say("Menu"),
    "start_again": say("Start again"),
    "hint": say("Hint"),
    "download": say("Download the record"),
    "review_this": say("Review this game"),
}

_TOUCH = {
    "by_touch": say("Play by touch"),
    "touch_explained": say(
        "Tap the middle of the board to roll. Then tap a lit space, or drag a piece to it."
        " When a tick shows in the middle, tap it to end your turn."
    ),
    "six_buttons": say("Six buttons"),
    "whole_board": say("Whole board"),
    "roll": say("Roll"),
    "stop": say("Stop"),
    "undo": say("Take back"),
    "reset": say("Put the pieces back"),
    "end_turn": say("End turn"),
    "die": say("Die: {face}"),
    "die_shows": say("The die shows {face}"),
    "say_the_die": say("Roll your die, and tap its number."),
    "steps_left": say_plural("{count} step left", "{count} steps left"),
    "your_turn": say("Your turn"),
    "turn_of": say("{name} to play"),
    "in_setup": say("A game is being set up"),
    "in_menu": say("The table is in a menu"),
    "how_to_start": say("Press ROLL on the table to start."),
    "how_to_go_back": say("Press STOP on the table to go back."),
    "how_to_play_again": say("Press ROLL on the table to play again."),
    "tap_a_landing": say("Tap a lit space."),
    "tap_a_piece": say("Drag any piece, or tap it and then a lit space."),
    "move_to": say("Move {name} to {space}"),
    "select": say("Select {name}"),
    "selected": say("Selected"),
    "selected_on": say("Selected: {name}, on {space}."),
    "threatened": say("Would go out"),
    "would_go_out": say_plural("Would go out: {names}.", "Would go out: {names}."),
    "hint_is": say("Hint: {decision}."),
    "chance_of": say("Chance that {name} wins: {share}."),
}

_PHONE = {
    "join": say("Join"),
    "type_the_code": say("Type the words on the table's screen."),
    "invite_phones": say("Invite phones"),
    "take_a_seat": say("Take a seat"),
    "no_seat_free": say("Every seat is taken. Choose more players on the table."),
    "seat_explained": say("This device then plays for that seat alone, and signals its turn."),
    "leave_seat": say("Leave the seat"),
    "you_are": say("You: {name}"),
    "your_name": say("Your name, if you like"),
    "yours": say("Yours"),
    "taken": say("Taken"),
}

_HELP = {
    "follow_the_screen": say("The screen always says whose turn it is and what to press."),
    "help_roll": say("Rolls the die, and accepts a choice."),
    "help_stop": say("Ends your turn, and leaves a menu."),
    "help_back": say("Moves the piece back, or changes a choice."),
    "help_forward": say("Moves the piece forward, or changes a choice."),
    "help_next": say("Picks the next piece. Hold it for a hint, if hints are on."),
    "help_undo": say("Takes a move back, but never an electronic roll. Hold it for the menu."),
    "help_undo_kiosk": say("Takes a move back, but never a roll. Hold it to start again."),
}

_HISTORY = {
    "no_games": say("No games yet. Play one, and it will be here."),
    "no_such_game": say("There is no such game."),
    "older": say("Older games"),
    "game_number": say("Game {number}"),
    "won": say("{name} won"),
    "in_play": say("In play"),
    "unfinished": say("Not finished"),
    "step": say("Step {step} of {steps}"),
    "first_step": say("To the start"),
    "previous_step": say("One step back"),
    "next_step": say("One step on"),
    "last_step": say("To the end"),
    "opening": say("The game begins."),
    "position_set": say("The position is set."),
    "rolled": say("{name} rolls {face}."),
    "stopped": say("{name} stops."),
    "moved": say("{name} moves: {steps}."),
    "own_forward": say("forward {count}"),
    "own_back": say("back {count}"),
    "steps_forward": say("{name} forward {count}"),
    "steps_back": say("{name} back {count}"),
    "rolling": say("roll again"),
    "stopping": say("stop here"),
}

_REVIEW = {
    "reviewing": say("Working out the review..."),
    "chances": say("Chances of winning"),
    "exact": say("Exact, if everybody plays perfectly from each step on."),
    "estimated": say("These figures are estimates."),
    "costliest": say("Costliest decisions"),
    "faultless": say("No costly decision."),
    "played": say("Played: {decision}"),
    "better": say("Better: {decision}"),
    "luck_and_skill": say("Luck against skill"),
    "luck": say("Luck"),
    "skill": say("Skill"),
    "luck_explained": say(
        "Luck is what the die did to a player's chances."
        " Skill is what their own decisions cost, so 0 is faultless."
    ),
    "added_up": say("Both are added up over the whole game."),
}

_STATISTICS = {
    "monthly_report": say("Monthly report"),
    "results": say("Results"),
    "table_of": say_plural("{game}, {count} player", "{game}, {count} players"),
    "tally_games": say_plural("{count} game", "{count} games"),
    "tally_finished": say_plural("{count} finished", "{count} finished"),
    "tally_draws": say_plural("{count} draw", "{count} draws"),
    "wins": say("Wins"),
    "busts": say("Busts"),
    "is_it_fair": say("Is the die fair?"),
    "electronic_die": say_plural("Electronic die, {count} side", "Electronic die, {count} sides"),
    "real_die": say_plural("Your own die, {count} side", "Your own die, {count} sides"),
    "rolls": say_plural(
        "{count} roll. The line marks an even share.",
        "{count} rolls. The line marks an even share.",
    ),
    "chi_square": say("Chi-square {value}, p = {p}"),
    "verdict_too_few": say("Too few rolls to tell."),
    "verdict_early": say("Nothing odd so far, but so few rolls would only show a strong bias."),
    "verdict_fair": say("No sign of bias: the counts vary as a fair die's do."),
    "verdict_unusual": say(
        "Uneven, but no proof: a fair die does this about once in {odds} tests."
    ),
    "verdict_suspect": say("Suspect: a fair die is this uneven less than once in 1,000 tests."),
}

_PEOPLE = {
    "people": say("People"),
    "who_plays": say("Who plays?"),
    "in_this_game": say("These are the seats of the game on the table."),
    "in_the_next_game": say("These are the seats of the next game."),
    "played_by": say("Who plays seat {seat}"),
    "person": say("Person"),
    "cpu_easy": say("CPU easy"),
    "cpu_medium": say("CPU medium"),
    "cpu_hard": say("CPU hard"),
    "tap_a_regular": say("Or tap a name for seat {seat}:"),
    "to_the_table": say("Back to the table"),
    "name_too_long": say("A name has 1 to 40 characters"),
    "paused_games": say("Paused games"),
    "paused": say("Paused"),
    "pause_this": say("Pause the game on the table"),
    "none_paused": say("No game is paused."),
    "next_up": say("Turn: {name}"),
    "resume": say("Resume game"),
    "give_up": say("Give up"),
    "really_give_up": say("It stays among the past games, and cannot be resumed."),
    "cancel": say("Cancel"),
    "name": say("Name"),
    "colour": say("Colour"),
    "any": say("Any"),
    "rename": say("Rename"),
    "same_person": say("Is the same person as"),
    "nobody": say("Nobody"),
    "merge": say("Merge"),
    "really_merge": say("All the games of {name} go to {other}. This cannot be undone."),
    "they_have_met": say("Careful: these two have played each other."),
    "forget": say("Forget"),
    "really_forget": say("The name {name} is taken out of every game. This cannot be undone."),
}

_LEAGUE = {
    "league": say("League"),
    "no_people": say("Nobody is known yet. Name the seats, and play a game."),
    "league_key": say("The mark on each bar is a fair share of wins. Open a name for more."),
    "so_many_of": say("{wins} of {games}"),
    "rating": say("Rating"),
    "games": say("Games"),
    "fair_share": say("Fair share"),
    "streak": say("Wins in a row"),
    "best_streak": say("Best run"),
    "head_to_head": say("Head to head"),
    "won_and_lost": say("Won : lost"),
    "none_finished": say("No finished game yet."),
    "rating_key": say("After each game. Gold marks a win."),
    "luck_key": say("The share of the win that the die gave in each game: {share} on average."),
    "skill_key": say("The share that decisions gave away: {share} on average. 0 is faultless."),
    "reviewing_games": say_plural(
        "Working out luck and skill: {count} game left",
        "Working out luck and skill: {count} games left",
    ),
}

WORDS = (
    _PEOPLE | _LEAGUE | _FRAME | _TABLE | _TOUCH | _PHONE | _HELP | _HISTORY | _REVIEW | _STATISTICS
)


def words_json(catalogue: Catalogue) -> dict[str, object]:
    """Build what words.js needs to show the page in one language."""
    return {
        "english": {key: {"text": it.text, "plural": it.plural} for key, it in WORDS.items()},
        "translations": catalogue.messages,
        # The page may not evaluate code. Plural rules go by the last two digits from 100 on.
        "pluralForms": [catalogue.plural_form(count) for count in range(200)],
    }
