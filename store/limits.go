package store

// What one player stores.
const (
	maxKeys        = 16
	maxKeyLength   = 128
	minName        = 2
	maxName        = 16
	maxSettings    = 200
	maxSettingName = 64
	maxSettingText = 256
	maxRecent      = 20
	maxTries       = 8  // days whose Daily try is remembered
	maxStreaks     = 64 // of days with a Daily try
	maxMonths      = 24 // whose best is kept, of each mode
	maxAliases     = 16 // IDs of players who were merged into this one
	maxRounds      = 32 // of one side of a duel
	maxDuelBytes   = 4 << 20
	maxLabel       = 64 // of a guest or bot
)

// What one network adds in a UTC day.
const (
	maxNetworkPlayers     = 1000
	maxNetworkBareResults = 50_000 // solo results with no room for their replays; only a flood has more
	maxNetworkBytes       = 128 << 20
	minNetworkBytes       = 2 * maxDuelBytes // both players of the longest duel, however small the database
	networkFraction       = 16               // of the most that the database may hold
	maxNetworks           = 100_000          // that are counted at once
)

// How full the database may be, of the most that it may hold.
const (
	replaysShare share = 80  // past it, spare replays are deleted
	othersShare  share = 90  // past it, only games are stored
	resultsShare share = 100 // past it, results are stored without their replays
)

// The most that the database may hold, unless the operator says.
const (
	diskFraction      = 8 // the file, three snapshots, the next one and two backups must all fit
	minDefaultMaxData = 32 << 20
)

// What admins store.
const (
	maxBans      = 10_000
	maxBanKeys   = 256
	maxBanTarget = 128
	maxBanReason = 1024
	maxMOTD      = 4096
)

// The work of one call.
const (
	maxRows           = 1000 // of a Board
	latestRows        = 10
	maxBatch          = 256 // writes in one commit
	maxQueue          = 8192
	pruneBatch        = 200  // players in one transaction
	maxBackups        = 2    // that are being sent at once
	rewriteKeys       = 5000 // in one transaction of a new file
	rewriteBytes      = 4 << 20
	replayBytesAtOpen = 256 << 20
)
