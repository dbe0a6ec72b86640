package match

// HasProgress reports whether a move has followed the first open. A rung of
// Harder has progress from the start, since it cannot be dealt again.
func (m *Match) HasProgress() bool {
	if m.Rules().Preset {
		return m.stepsPlayed() > 0
	}
	return m.record.Rung > 0 || m.Dealt() && m.stepsPlayed() > m.dealingStep()+1
}
