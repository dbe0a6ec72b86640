//go:build unix

package main

import (
	"regexp"
	"testing"

	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

func (m *machine) wantLines(report string, patterns ...string) {
	m.t.Helper()
	for _, pattern := range patterns {
		if !regexp.MustCompile("(?m)^" + pattern).MatchString(report) {
			m.t.Errorf("no line matches %q in:\n%s", pattern, report)
		}
	}
}

func TestDoctorRunsBesideTheBot(t *testing.T) {
	t.Parallel()
	m := newMachine(t, discordsim.Options{})
	bot := m.serve()
	m.newGame()
	report := m.succeed("doctor", "--channel", m.alice.Place.ID.String())
	t.Log(report)
	m.wantLines(report, `ok +data folder`, `ok +database .*in use`, `\w+ +backups`, `ok +token`, `ok +endpoint URL`,
		`ok +commands`, `warn +privacy policy .*; publish one`, `\w+ +clock`, `ok +screen`, `The bot can work`)
	m.wantFlags(m.alice.Slash("/flag a1").Message, "F..")
	bot.stop()
}

func TestDoctorFailsWhereTheBotCouldNotWork(t *testing.T) {
	t.Parallel()
	m := newMachine(t, discordsim.Options{Portal: discordsim.Portal{EndpointURL: "https://example.com/interactions"}})
	m.wantLines(m.fail(exitFailure, "could not work", "doctor"), `FAIL +endpoint URL .*; clear the Interactions Endpoint URL`)
	m.env["DISCORD_TOKEN"] += "x"
	m.sim.Tolerate(discordsim.Unauthorized)
	m.wantLines(m.fail(exitFailure, "could not work", "doctor"), `FAIL +token .*; reset it`)
	for _, channel := range []string{"#general", "0", ""} {
		m.fail(exitWrongUse, "Copy Channel ID", "doctor", "--channel", channel)
	}
}
