"""Every limit of size, work and time. Input past one is refused before any work starts."""

CARD_TEXT = 10_000  # characters in one list of cards
DECKS = 8  # shuffled together

TRIALS = 10**12  # games, deals or cribs in one simulation
ROWS_IN_MEMORY = 5_000_000  # of a simulation's trials, as arrays; any number can be streamed
JOBS = 256  # local workers
SEED = 2**53 - 1  # the largest whole number that every JSON reader keeps exactly
SCHEDULER_SECONDS = 5  # to reach a Dask scheduler
SILENT_SECONDS = 30  # for a scheduler that was reached to answer again
FIRST_WORKER_SECONDS = 30  # for a cluster without workers to get one
NEXT_WORKER_SECONDS = 600  # the same in the middle of a run, when there is work to lose
CHUNK_ATTEMPTS = 5  # times a chunk is sent again after Dask blames it for killing workers

PROTOCOL_LINE = 4_096  # bytes in one question or answer of the player protocol
MOVE_SECONDS = 30  # for another program's answer, unless a match sets its own limit
MOST_MOVE_SECONDS = 3_600

BEST_CARD_PLAYERS = 100
BEST_CARD_DECK = 512  # cards, with every deck and joker
BEST_CARD_ROWS = 20_000  # cards times players times hand sizes in one table
BEST_CARD_TRICK_PLAYERS = 20  # in a table that gives the trick
JOKERS = 32

THINKING_SECONDS = 60  # for one trick-taking bid or card

# Acey Deucey
MONEY = 10**9  # a pot, a bankroll or any other amount
MONEY_PLACES = 4  # after the decimal point
STING = 10  # times the bet
KELLY_FRACTION = 10  # times the Kelly bet
RULES_FILE = 8_000  # bytes
STATES = 32_000_000  # in one table, streamed: six decks
STATES_IN_MEMORY = 5_000_000  # as arrays or a data frame: three decks
SEATS = 20  # players at one table
STRATEGIES = 24  # compared in one simulation
EVENING = 1_000  # games played from one bankroll
GAME_TURNS = 100_000  # the highest turn limit
TRACKED_EVENTS = 10_000  # cards, bets and passes that the tracker holds

# The web app
WEB_BODY = 1_000_000  # bytes in one request's body
WEB_ADDRESS = 250_000  # bytes in its address and headers; a tracker's link holds every event
WEB_STATES = 1_500_000  # Acey Deucey states in one answer, streamed: two decks
WEB_SIMULATIONS = 4  # running or waiting
WEB_SIMULATION_SECONDS = 600  # for one to run
WEB_GAMES = 10**7  # in a cribbage match, or for each Acey Deucey strategy
WEB_DEALS = 10**9  # simulated for best-card odds
WEB_TRICK_DEALS = 10**6  # in a trick-taking match
WEB_CRIBS = 10**6  # simulated for each throw
WEB_RECORD_DEALS = 500  # in the records of one paste or upload: about fifty games

# Cribbage records and the coach
RECORD_BYTES = 50_000_000  # in one file
RECORD_LINES = 2_000_000  # in one file
RECORD_GAMES = 20_000  # in one file
RECORD_DEALS = 250  # in one game
RECORD_LINE = 2_000  # characters
NAME = 60  # characters in a player's name
DRILLS = 1_000  # in one session, and waiting for an answer; older ones are dropped
STORE_SECONDS = 30  # for another program to finish writing to the stored games
