//go:build unix

package main

import (
	"bytes"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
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

func (m *machine) unusedPort() string {
	m.t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	m.must(err)
	defer listener.Close()
	_, port, err := net.SplitHostPort(listener.Addr().String())
	m.must(err)
	return port
}

func TestDoctorTriesTheTapBoardsOwnLinkOnDiscord(t *testing.T) {
	t.Parallel()
	m := newMachine(t, discordsim.Options{})
	port := m.unusedPort()
	m.env["MINESWEEPER_WEB_ADDR"], m.env["MINESWEEPER_WEB_URL"] = "127.0.0.1:"+port, "http://localhost:"+port
	api, err := url.Parse(m.sim.APIURL())
	m.must(err)
	sim := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: api.Scheme, Host: api.Host})
	refusesTheLink := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body) // the stand-in refuses one that is cut short
		if bytes.Contains(body, []byte(`"url":"http://localhost:`+port+`/#`)) {
			http.Error(w, `{"code": 50035, "message": "Not a well formed URL."}`, http.StatusBadRequest)
			return
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		sim.ServeHTTP(w, r)
	}))
	defer refusesTheLink.Close()
	m.env["DISCORD_API_URL"] = refusesTheLink.URL + api.Path
	report := m.fail(exitFailure, "could not work", "doctor", "--channel", m.alice.Place.ID.String())
	m.wantLines(report, `FAIL +screens +Discord refused the link to your tap board: .*well formed.*MINESWEEPER_WEB_URL`)
}
