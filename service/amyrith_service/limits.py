"""The service's limits; docs/limits.md explains them. A ruleset's own stand beside its arguments."""

FRAME_BYTES = 256 * 1024
NESTING = 32
HELLO_SECONDS = 10
PING_SECONDS = 10
UNREAD_BYTES = 4 * 1024 * 1024
# Of all sockets together.
TABLE_UNSENT_BYTES = 48 * 1024 * 1024
NODE_UNSENT_BYTES = 128 * 1024 * 1024
# A reader of old events who takes nothing for this long makes way for the next.
STALL_SECONDS = 10
TABLE_BYTES = 8 * 1024 * 1024
# Small changes, such as a fight's, may go so far past it, and the GM's twice as far. So a full table plays on.
TABLE_RESERVE_BYTES = 512 * 1024
# The state of a table and its copies in one node's memory. Tables up to the second size are never refused for it.
FAMILY_BYTES = 24 * 1024 * 1024
SMALL_TABLE_BYTES = 1024 * 1024
# An event is large if it adds more than this to the state or the store.
LARGE_EVENT_BYTES = 16 * 1024
# One answer to `log` stops at about this size.
LOG_BYTES = 2 * 1024 * 1024
# A recap reads no further back.
RECAP_EVENTS = 5000
RECAP_BYTES = 32 * 1024 * 1024

CONNECTIONS = 200
# Players cannot take the last places, so the GM always gets in.
PLAYER_CONNECTIONS = 180
KEYS = 500
COMMANDS_PER_SECOND = 100
BURST_SECONDS = 2
# The part of the burst, of a day's events and of the quota that players can use up; so the GM can end the round.
PLAYERS_PART = 0.9
# Once this much of a limit is in use, each player keeps to their own part of it, and so leaves room for the others.
CROWDED = 0.5
ONE_PLAYERS_PART = 0.05
# All work for one table gets this part of the node's time, after a burst.
NODE_SHARE = 1 / 3
BURST_WORK_SECONDS = 0.1
# Work that takes longer than this, or handles more than this, is kept off the loop that all tables share.
HEAVY_SECONDS = 0.01
HEAVY_BYTES = 128 * 1024
HEAVY_TABLE_BYTES = 2 * 1024 * 1024
HEAVY_CONNECTIONS = 30
HEAVY_STEPS = 500

DAY_SECONDS = 24 * 60 * 60
# The log keeps every event for a day, and this many for ever. Undo and resuming reach as far.
EVENTS_KEPT = 10_000
EVENTS_A_DAY = 250_000
# A table's items and log. Past it, old events go until this part of it is left.
QUOTA_MB = 100
QUOTA_AFTER_PRUNING = 0.8
# Imports and other large events leave the rest of the quota for play.
LARGE_EVENTS_PART = 0.8
IDLE_TABLE_SECONDS = 60

CODE_SECONDS = 60 * 60
WRONG_GUESSES = 10
GUESS_WINDOW_SECONDS = 60
