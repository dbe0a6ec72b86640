package match

// Drill is an unrated puzzle that opens on the Pattern of its Setup.
const Drill Mode = "drill"

type drill struct{ collecting }

func (drill) rules() Rules {
	return Rules{Family: PuzzleFamily, NoFlags: true, Preset: true, Travels: true, Fleeting: true, Collects: true}
}

func (drill) reward(m *Match, e *Effect, honours *Honours, _ Past) {
	if e.Career == nil {
		return
	}
	tally := e.Career.Patterns.Of(m.record.Setup.Pattern)
	tally.Drilled, honours.Streak = true, tally.Run
	e.Career.Patterns = e.Career.Patterns.with(tally)
}
