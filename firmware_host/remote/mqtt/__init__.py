"""A fleet on MQTT: each table reports through a `Reporter`, and `survey` reads them all back.

Only state is published, and all of it is retained, so there is no history to catch up on: after
any gap, the newest value of each topic is the whole backlog.
"""

from .broker_connection import BrokerError
from .fleet_survey import SurveyedTable, forget, survey
from .reporter import Reporter

__all__ = ["BrokerError", "Reporter", "SurveyedTable", "forget", "survey"]
