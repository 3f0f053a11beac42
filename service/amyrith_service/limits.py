"""The service's limits; docs/limits.md explains them. A ruleset's own stand beside its arguments."""

FRAME_BYTES = 256 * 1024
NESTING = 32
HELLO_SECONDS = 10
PING_SECONDS = 10
UNREAD_BYTES = 4 * 1024 * 1024
TABLE_BYTES = 8 * 1024 * 1024
# One answer to `log` stops at about this size.
LOG_BYTES = 2 * 1024 * 1024

CONNECTIONS = 200
# Players cannot take the last places, so the GM always gets in.
PLAYER_CONNECTIONS = 180
KEYS = 500
COMMANDS_PER_SECOND = 100
BURST_SECONDS = 2
# The part of the burst, and of a day's events, that players can use up; so the GM can always end the round.
PLAYERS_SHARE = 0.9
# A table's commands that are slower than this get a third of the node's time, after a burst.
SLOW_SECONDS = 0.002
SLOW_BURST_SECONDS = 0.1

DAY_SECONDS = 24 * 60 * 60
# The log keeps every event for a day, and this many for ever. Undo and resuming reach as far.
EVENTS_KEPT = 10_000
EVENTS_A_DAY = 250_000
IDLE_TABLE_SECONDS = 60

CODE_SECONDS = 60 * 60
WRONG_GUESSES = 10
GUESS_WINDOW_SECONDS = 60
