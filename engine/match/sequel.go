package match

import "github.com/minesweeper/minesweeper/engine"

// Harder gives the settings that follow a win: one more row, and a row's worth more mines.
func (m *Match) Harder() (Settings, error) {
	s := m.record.Settings
	if m.State() != Won || !m.Rules().ToOrder || s.Spec.Rows == engine.MaxRows {
		return Settings{}, ErrNoHarder
	}
	fairWin := m.Rules().Ranked && !s.Narrow && s.Board != Think && m.record.Aid == "" && !m.Score().TooFast()
	s.Ladder = (s.Ladder || s.Level == engine.Beginner) && fairWin
	s.Level = engine.Custom
	s.Rung++
	s.Spec.Rows++
	s.Spec.Mines += s.Spec.Columns
	return s, nil
}

// Again gives the settings for another go at the same board, off the ladder.
func (m *Match) Again() Settings {
	s := m.record.Settings
	s.Rung, s.Ladder = 0, false
	return s
}
