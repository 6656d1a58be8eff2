"""The browser table: a page that presses the mock pins and shows what the emulators decoded."""
