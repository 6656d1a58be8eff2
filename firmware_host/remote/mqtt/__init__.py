"""MQTT for a fleet: each table publishes through a `Reporter`, and `survey` reads them all.

Reports are retained state, not a history. So after an outage there is nothing to replay: the newest
value of each topic is enough.
"""

from .broker_connection import BrokerError
from .fleet_survey import SurveyedTable, forget, survey
from .reporter import Reporter
