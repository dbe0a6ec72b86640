package match

// A season is a UTC month of dailies. An attempt earns points only if it enters
// its day's table, so an assisted or too-fast win earns none.
const (
	// ClearPoints is what clearing the daily board or solving the daily puzzle earns.
	// It is twice the best bonus, so that two slow days are worth more than one fast one.
	ClearPoints = 10
	// PodiumSize is how many ranks of a day's table earn a bonus.
	PodiumSize = 3
)

// RankBonus is what a rank in the day's table of the player's input adds to ClearPoints.
func RankBonus(rank int) int {
	if rank < 1 || rank > PodiumSize {
		return 0
	}
	return [PodiumSize]int{5, 3, 1}[rank-1]
}

// SeasonEnd is the last day of the day's season. The points are final once that day is Closed.
func (d Day) SeasonEnd() Day { return Month.End(d) }
