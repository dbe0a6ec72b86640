//go:build unix

package load

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim/simtest"
)

func freeAddress(t testing.TB) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().String()
}

// withTapBoard has the program listen at one address, which players reach by the other.
func (p program) withTapBoard(listening, public string) program {
	p.env = []string{"MINESWEEPER_WEB_ADDR=" + listening, "MINESWEEPER_WEB_URL=http://" + public}
	return p
}

// tapLink starts an Expert game in chat, and presses Tap board.
func tapLink(t testing.TB, d *simtest.Discord, name string) string {
	t.Helper()
	player := d.Client(d.NewUser(name), d.NewServer())
	button, err := player.Click(player.Slash(expertGame).Message, "Tap board").Message.Button("Open in browser")
	if err != nil {
		t.Fatal(err)
	}
	return button.URL
}

// tapMessage is what the page sends.
type tapMessage struct {
	Do     string `json:"do"`
	Link   string `json:"link,omitempty"`
	Pass   string `json:"pass,omitempty"`
	Level  string `json:"level,omitempty"`
	Game   string `json:"game,omitempty"`
	Cell   int    `json:"cell,omitempty"`
	Stream int    `json:"stream,omitempty"`
	Seq    int    `json:"seq,omitempty"`
}

type tapBoard struct{ Game, Tiles, State string }

// tapper plays Expert on the tap board without fault, a cell a tap, and flags every mine that it can prove.
type tapper struct {
	number        int
	address, link string
	conn          *websocket.Conn

	pass       string
	board      tapBoard
	seq, acked int
	plan       []tapMessage
}

func newTapper(number int, link string) *tapper {
	address, secret, _ := strings.Cut(strings.TrimPrefix(link, "http://"), "/#")
	return &tapper{number: number, address: address, link: secret}
}

// dial comes as if through a reverse proxy, from an address of the player's own.
func (p *tapper) dial() error {
	header := http.Header{"Origin": {"http://" + p.address}, "X-Forwarded-For": {fmt.Sprintf("2001:db8:%x::1", p.number)}}
	conn, answer, err := websocket.DefaultDialer.Dial("ws://"+p.address+"/socket", header)
	if err != nil {
		return err
	}
	p.conn = conn
	return answer.Body.Close()
}

func (p *tapper) signIn() error {
	if err := p.dial(); err != nil {
		return err
	}
	return p.exchange(tapMessage{Do: "hello", Link: p.link, Pass: p.pass})
}

func (p *tapper) read() error {
	var update struct {
		Pass  string
		Ack   int
		Board *tapBoard
	}
	if err := errors.Join(p.conn.SetReadDeadline(time.Now().Add(time.Minute)), p.conn.ReadJSON(&update)); err != nil {
		return err
	}
	if p.pass, p.acked = cmp.Or(update.Pass, p.pass), max(p.acked, update.Ack); update.Board != nil {
		p.board = *update.Board
	}
	return nil
}

func (p *tapper) exchange(m tapMessage) error {
	if err := p.conn.WriteJSON(m); err != nil {
		return err
	}
	return p.read()
}

func (p *tapper) playing() bool { return p.board.State == "running" }

func (p *tapper) covered() int { return strings.Count(p.board.Tiles, ".") }

func (p *tapper) numbered(move string, cell int) tapMessage {
	p.seq++
	return tapMessage{Do: move, Game: p.board.Game, Cell: cell, Stream: 1, Seq: p.seq}
}

// next gives a tap that will change the board.
func (p *tapper) next() (tapMessage, error) {
	for _, planned := range p.plan {
		if p.board.Tiles[planned.Cell] == '.' {
			return p.numbered(planned.Do, planned.Cell), nil
		}
	}
	view := engine.View{Spec: engine.Expert.Spec()}
	for _, symbol := range p.board.Tiles {
		view.Tiles = append(view.Tiles, engine.Tile(strings.IndexRune("012345678.F", symbol)))
	}
	if view.Opened() == 0 {
		return p.numbered("open", view.Index(engine.Cell{Column: view.Columns / 2, Row: view.Rows / 2})), nil
	}
	analysis, err := solver.Analyze(view)
	if err != nil || len(analysis.Safe) == 0 {
		return tapMessage{}, errors.Join(fmt.Errorf("no safe cell in\n%s", view.Text("")), err)
	}
	p.plan = nil
	for _, cell := range analysis.Mines {
		p.plan = append(p.plan, tapMessage{Do: "flag", Cell: view.Index(cell)})
	}
	for _, cell := range analysis.Safe {
		p.plan = append(p.plan, tapMessage{Do: "open", Cell: view.Index(cell)})
	}
	return p.next()
}

// tap gives the wait for the answer.
func (p *tapper) tap() (time.Duration, error) {
	m, err := p.next()
	if err != nil {
		return 0, err
	}
	began := time.Now()
	if err := p.exchange(m); err != nil {
		return 0, err
	}
	if p.acked != m.Seq || p.board.Tiles[m.Cell] == '.' {
		return 0, fmt.Errorf("%+v was not played", m)
	}
	return time.Since(began), nil
}

// serveEcho answers each message with itself, through the library that the tap board uses.
func serveEcho(listener net.Listener) {
	upgrader := websocket.Upgrader{}
	_ = http.Serve(listener, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { // it ends with the process
		conn, err := upgrader.Upgrade(w, r, nil)
		if err != nil {
			return
		}
		defer conn.Close()
		for {
			if kind, data, err := conn.ReadMessage(); err != nil || conn.WriteMessage(kind, data) != nil {
				return
			}
		}
	}))
}
