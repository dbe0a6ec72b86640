package demo

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/minesweeper/minesweeper/bot"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim/simtest"
	"github.com/minesweeper/minesweeper/internal/testing/browsertest"
	"github.com/minesweeper/minesweeper/internal/web"
	"github.com/minesweeper/minesweeper/storage"
)

// openings are where the crawl starts. A step is a command, or one that stage.do knows.
var openings = [][]string{
	{"/help"}, {"/learn"}, {"/forget"}, {"/setup"}, {"/stats"}, {"/puzzle"}, {"/puzzle daily:true"}, {"/duel"}, {"/race minutes:1440"},
	{"/puzzle", "solve"}, {"/puzzle daily:true", "solve"}, {"/learn", "solve"}, {"/puzzle pattern:corner", "solve"},
	{"/minesweeper level:mini"}, {"/minesweeper level:mini", "/open c3"}, {"/minesweeper level:mini", "/open c3", "lose"},
	{"/minesweeper level:mini", "/open c3", "lose", "press Undo"},
	{"/minesweeper controls:buttons", "/open c3"}, {"/minesweeper board:think controls:buttons", "/open c3"},
	{"/minesweeper level:intermediate controls:buttons", "/open c3"}, {"/minesweeper display:emoji controls:menus", "/open c3"},
	{"/minesweeper"}, {"/minesweeper level:expert", "/open o8", "scatter"}, {"/minesweeper level:expert coop:true", "/open o8"},
	{"/minesweeper", "/open c3", "win"}, {"/minesweeper level:expert", "/open o8", "lose"},
	{"/minesweeper level:intermediate", "/open c3", "win", "/leaderboard"},
	{"/minesweeper", "/open c3", "lose", "/minesweeper", "/open c3", "win", "scroll to Undo"},
	{"/daily", "win"}, {"/daily", "win", "press Share", "tomorrow", "/daily", "tomorrow", "scroll to Play the daily board"}, {"/duel level:mini", "press Play the bot"},
	{"/race minutes:1440", "/board"}, {"/race level:mini minutes:1440", "press Start", "press Play", "win"},
	{"/setup", "press Hold a weekly cup"}, {"/minesweeper level:mini", "manage", "/open c3", "win"},
	{"saturday", "post", "scroll to Daily board"}, {"saturday", "post", "scroll to Play"},
	{"/solve position:11./..."}, {"/solve position:1../..."}, {"/solve position:1../... mines:2"}, {"/solve position:11./...", "pick A2"},
}

var costly = regexp.MustCompile(`^/(resign|forget|strike|race-finish)/|/yes$`)

func isCostly(button discordsim.Component) bool {
	return costly.MatchString(button.CustomID) || button.Label == "Show the proof"
}

// The crawl presses every button of every kind of screen that it can reach, each on a fresh copy of that screen.
func TestTwoTapsAtOnePointDoWhatOneDoesInABrowser(t *testing.T) {
	if os.Getenv("MINESWEEPER_BROWSER_TESTS") == "" {
		t.Skip("set MINESWEEPER_BROWSER_TESTS=1 to run the slow tests in Chromium")
	}
	s := newStage(t)
	queue, known, taps, costs := slices.Clone(openings), map[string]bool{}, 0, 0
	for n := 0; n < len(queue); n++ {
		steps := queue[n]
		screen := s.set(steps)
		if n >= len(openings) && known[kindOf(screen)] {
			continue
		}
		known[kindOf(screen)] = true
		for i, button := range screen.Buttons() {
			if button.Disabled || button.URL != "" {
				continue
			}
			pressed := s.set(steps)
			if kindOf(pressed) != kindOf(screen) {
				t.Fatalf("%q gave\n%s\nand then\n%s", steps, screen, pressed)
			}
			next := s.tapTwice(pressed, buttonAt(pressed, i), fmt.Sprintf("%q, [%s]", steps, button.Face()))
			costs += s.checkRows(pressed, buttonAt(pressed, i), next)
			if taps++; !known[kindOf(next)] {
				queue = append(queue, append(slices.Clone(steps), fmt.Sprint("button ", i)))
			}
		}
	}
	if t.Logf("%d buttons on %d kinds of screen; %d led to a costly one", taps, len(known), costs); len(known) < 50 || costs < 10 {
		t.Error("the crawl did not get far")
	}
}

// buttonAt stands in the first enabled button for a disabled one, since each day's warm-up has its zeros in other cells.
func buttonAt(m discordsim.Message, i int) discordsim.Component {
	buttons := m.Buttons()
	if buttons[i].Disabled {
		i = slices.IndexFunc(buttons, func(b discordsim.Component) bool { return !b.Disabled })
	}
	return buttons[i]
}

// kindOf lists the words on a screen's buttons, less its cells and figures.
func kindOf(m discordsim.Message) string {
	kind := fmt.Sprint(len(m.Files), len(m.Menus()) > 0)
	for _, button := range m.Buttons() {
		if !strings.ContainsAny(button.Label, "0123456789") {
			kind += button.Label
		}
	}
	return kind
}

// tapTwice gives the screen that the first tap led to.
func (s *stage) tapTwice(m discordsim.Message, button discordsim.Component, story string) discordsim.Message {
	points := script[[][2]float64](s.page, s.drawn()+fmt.Sprintf(`
		const button = document.querySelectorAll(".message")[%d].querySelector('[name="%s"]');
		button.scrollIntoView({ block: "nearest" });
		button.onclick = null;
		button.click();
		const { x, y, width, height } = button.getBoundingClientRect();
		return [[0.5, 0.5], [0.1, 0.1], [0.9, 0.1], [0.1, 0.9], [0.9, 0.9]].map(([across, down]) => [x + across * width, y + down * height]);`,
		slices.IndexFunc(s.me.Messages(), func(other discordsim.Message) bool { return other.ID == m.ID }), button.CustomID))
	first := s.act(time.Second, discordsim.Click(m, button.CustomID))
	next := s.screenAfter(m)
	if first.Callback == discordsim.OpenForm {
		return next // a form covers the channel
	}
	pointList, _ := json.Marshal(points)
	shown := s.me.Messages()
	hits := script[[]struct {
		Message  int
		CustomID string
	}](s.page, s.drawn()+fmt.Sprintf(`
		const buttons = new Set(%s.map((point) => document.elementFromPoint(...point)?.closest("button.button:enabled")).filter(Boolean));
		return [...buttons].map((b) => ({ Message: [...document.querySelectorAll(".message")].indexOf(b.closest(".message")), CustomID: b.name }));`, pointList))
	for _, hit := range hits {
		second := s.act(80*time.Millisecond, discordsim.Raw(shown[hit.Message], hit.CustomID))
		if second.Callback != discordsim.DeferredUpdate || len(second.FollowUps) > 0 || second.Message.ID != 0 && second.Message.Edits != shown[hit.Message].Edits {
			s.t.Errorf("%s: the second tap pressed %s, on\n%s", story, hit.CustomID, shown[hit.Message])
		}
	}
	return next
}

// checkRows counts the costly buttons that a press has brought up. None may be in the pressed row, from whichever end a client holds the message.
func (s *stage) checkRows(before discordsim.Message, pressed discordsim.Component, after discordsim.Message) (count int) {
	fromTop, fromBottom := rowOf(before, pressed)
	for _, button := range after.Buttons() {
		if !isCostly(button) || before.Offers(button.CustomID) || strings.Contains(after.Text(), "Try it") { // a second try costs nothing
			continue
		}
		count++
		if top, bottom := rowOf(after, button); bottom == fromBottom || top == fromTop && after.ID == before.ID {
			s.t.Errorf("[%s] is in the row of [%s]:\n%s\n\n%s", button.Face(), pressed.Face(), before, after)
		}
	}
	return count
}

func rowOf(m discordsim.Message, button discordsim.Component) (fromTop, fromBottom int) {
	rows := slices.DeleteFunc(slices.Clone(m.Components), func(c discordsim.Component) bool { return c.Type != discordsim.ActionRow })
	fromTop = slices.IndexFunc(rows, func(row discordsim.Component) bool {
		return slices.ContainsFunc(row.Components, func(c discordsim.Component) bool { return c.CustomID == button.CustomID })
	})
	return fromTop, len(rows) - 1 - fromTop
}

// stage is the real bot on a clock that stands still. Chromium only lays out its messages, with the demo's own code.
type stage struct {
	page
	d     *simtest.Discord
	store *storage.Store
	turns chan bot.Turn
	world atomic.Pointer[world]
	me    simtest.Client
	// asked is the latest action.
	asked discordsim.ID
}

func newStage(t *testing.T) *stage {
	s := &stage{turns: make(chan bot.Turn, 64)}
	s.d = simtest.New(t, discordsim.Options{StillAt: time.Date(2026, time.March, 4, 0, 0, 0, 0, time.UTC)})
	var err error
	if s.store, err = storage.Open(filepath.Join(t.TempDir(), "test.db"), storage.Options{}); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.store.Close() })
	log := slog.New(slog.DiscardHandler)
	sameBoards := func() *rand.Rand { return rand.New(rand.NewPCG(2, 0)) }
	games := play.New(s.store, play.Config{Log: log, HostTime: s.d.Now, Patience: time.Minute, Random: sameBoards})
	t.Cleanup(games.Close)
	tapBoard, err := web.New(games, web.Config{URL: "http://127.0.0.1:1" + tapPath, Token: s.d.Token(), APIURL: s.d.APIURL(), Log: log})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(tapBoard.Close)
	s.d.RunBot(func(ctx context.Context) error {
		b, err := bot.New(games, s.store, bot.Config{
			Token: s.d.Token(), APIURL: s.d.APIURL(), Log: log, TapBoard: tapBoard, Observe: func(turn bot.Turn) { s.turns <- turn },
		})
		if err != nil {
			return err
		}
		return b.Run(ctx)
	})
	s.world.Store(newWorld(s.d.Sim, nil))
	server := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/js/main.js" { // the page must draw only what the test gives it
			out.Header().Set("Content-Type", "text/javascript")
			return
		}
		s.world.Load().routes().ServeHTTP(out, r)
	}))
	t.Cleanup(server.Close)
	s.page = page{t, browsertest.Start(t)}
	s.page.do(chromedp.EmulateViewport(360, 740), chromedp.Navigate(server.URL+"?language=en-US&player=1&channel=server"))
	return s
}

// drawn is JavaScript that shows the channel as it stands.
func (s *stage) drawn() string {
	shown := s.world.Load().view(seat{s.me.User, s.me.Place})
	shown.Commands = nil
	encoded, _ := json.Marshal(shown)
	return fmt.Sprintf(`await (await import("./js/transcript.js")).showMessages(%s);`, encoded)
}

func (s *stage) act(after time.Duration, action discordsim.Action) discordsim.Reply {
	s.d.Advance(after)
	pending := s.me.Start(action)
	s.asked = pending.ID
	<-s.turns
	return pending.Reply()
}

// set takes the steps as a new player in a new server, and gives the screen that they end on.
func (s *stage) set(steps []string) (screen discordsim.Message) {
	for s.d.Now().Weekday() != time.Wednesday { // the weekday decides the daily board
		s.d.Advance(24 * time.Hour)
	}
	w := newWorld(s.d.Sim, nil)
	s.world.Store(w)
	s.me = s.d.Client(w.players[0], w.games)
	s.changeServer(func(server *storage.Server) { server.Offered = true }) // or the offer would follow every result
	for _, step := range steps {
		screen = s.do(step, screen)
	}
	return screen
}

// screenAfter gives the newest message with buttons that the latest action posted or pressed.
func (s *stage) screenAfter(pressed discordsim.Message) discordsim.Message {
	for _, m := range slices.Backward(s.me.Messages()) {
		if len(m.Buttons()) > 0 && (m.ID > s.asked || m.ID == pressed.ID) {
			return m
		}
	}
	return s.me.Last()
}

func (s *stage) do(step string, screen discordsim.Message) discordsim.Message {
	action := discordsim.Slash(step)
	switch verb, arg, _ := strings.Cut(step, " "); verb {
	case "press":
		action = discordsim.Click(screen, arg)
	case "pick":
		action = discordsim.Pick(screen, screen.Menus()[0].CustomID, arg)
	case "button":
		var i int
		_, _ = fmt.Sscan(arg, &i)
		action = discordsim.Click(screen, buttonAt(screen, i).CustomID)
	case "scroll":
		messages := s.me.Messages()
		return messages[slices.IndexFunc(messages, func(m discordsim.Message) bool {
			return strings.Contains(m.String(), strings.TrimPrefix(arg, "to ")+"]")
		})]
	case "tomorrow":
		s.d.Advance(24 * time.Hour)
		return screen
	case "saturday":
		s.d.Advance(3 * 24 * time.Hour)
		return screen
	case "manage":
		s.changeServer(func(server *storage.Server) { server.Offered = false })
		return screen
	case "post":
		s.do("/settings", screen) // from which the bot learns what day it is
		s.changeServer(func(server *storage.Server) {
			server.Schedule, server.Cup.On = storage.PostSchedule{On: true, Channel: uint64(s.me.Place.ID)}, true
		})
		s.do("/setup", screen) // which sends what is owed
		s.d.Until("the cup is out", func() bool {
			return slices.ContainsFunc(s.me.Messages(), func(m discordsim.Message) bool { return strings.Contains(m.String(), "[Play]") })
		})
		s.changeServer(func(server *storage.Server) { server.Schedule.On = false }) // so that the crawl's days bring no more
		return screen
	case "solve":
		for s.game(screen).Match.Rules().Judged() && !s.game(screen).Match.Over() {
			screen = s.do("/open "+s.proved(screen), screen)
		}
		return screen
	case "lose", "win", "scatter":
		s.d.Advance(time.Minute)
		action = discordsim.Slash("/open " + strings.Join(s.cells(screen, verb), " "))
	}
	s.act(time.Second, action)
	return s.screenAfter(screen)
}

func (s *stage) changeServer(change func(*storage.Server)) {
	if _, err := s.store.ChangeServer(uint64(s.me.Place.GuildID), change); err != nil {
		s.t.Fatal(err)
	}
}

func (s *stage) game(m discordsim.Message) *storage.Game {
	for _, control := range slices.Concat(m.Buttons(), m.Menus()) {
		if parts := strings.Split(control.CustomID, "/"); len(parts) == 4 && parts[2] != "0" {
			id, _ := strconv.ParseUint(parts[2], 10, 64)
			if game, err := s.store.Game(id); err == nil {
				return game
			}
		}
	}
	s.t.Fatalf("no game is on\n%s", m)
	return nil
}

func (s *stage) proved(m discordsim.Message) string {
	analysis, err := solver.Analyze(s.game(m).Match.View())
	if err != nil || len(analysis.Safe) == 0 {
		s.t.Fatalf("nothing is safe (%v) on\n%s", err, m)
	}
	return analysis.Safe[0].String()
}

// cells names what to open in order to lose, to win, or to scatter numbers over the board.
func (s *stage) cells(m discordsim.Message, aim string) (names []string) {
	played := s.game(m).Match
	view, mines := played.View(), played.Record().Mines
	if aim == "lose" {
		return []string{mines[0].String()}
	}
	for i, tile := range view.Tiles {
		if tile == engine.Covered && !slices.Contains(mines, view.CellAt(i)) && (aim == "win" || i%13 == 0) {
			names = append(names, view.CellAt(i).String())
		}
	}
	return names
}
