package arcade

// botCounts is how many bots have a seat in each Format.
type botCounts [Royale + 1]int

func (c botCounts) total() int { return c[BotDuel] + c[Custom] + c[Royale] }

// hasBotFor shares the bots out, so that a few people cannot take them all.
// Rooms, which can hold theirs for ever, get half at most, and a tenth are kept
// for duels. A share is always enough for one full room.
func (a *Arcade) hasBotFor(format Format) bool {
	share := func(tenths int) int { return max(a.config.MaxBots*tenths/10, MaxSeats-1) }
	switch c := a.bots; {
	case c.total() >= a.config.MaxBots:
		return false
	case format == Custom && c[Custom] >= share(5):
		return false
	default:
		return format == BotDuel || c[Custom]+c[Royale] < share(9)
	}
}
