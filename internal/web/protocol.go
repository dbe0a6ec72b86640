package web

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"

	"github.com/gorilla/websocket"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/play"
)

// This file and page/js/protocol.js are the two halves of the socket's protocol.
// The page says hello, and then sends taps, commands and pings without waiting.
// The server answers each in order, and also sends the changes that others make.
// Every board is whole, so a page that missed one has nothing to catch up on.

// message is anything that the page sends.
type message struct {
	Do string `json:"do"`

	// A hello has a link, a pass, or the code and instance of an Activity. The way back to a review has its pass.
	Link     string `json:"link,omitempty"`
	Pass     string `json:"pass,omitempty"`
	Code     string `json:"code,omitempty"`
	Instance string `json:"instance,omitempty"`

	// Game is the one that the page was showing. It only keeps a late tap off the next game.
	Game uint64 `json:"game,string,omitempty"`
	// A tap has a cell, in reading order, and its number in a stream.
	Cell   uint16 `json:"cell,omitempty"`
	Stream uint32 `json:"stream,omitempty"`
	Seq    uint32 `json:"seq,omitempty"`
	// Seen is the Steps of the board that the tap was made on.
	Seen uint16 `json:"seen,omitempty"`
	// Step is the place in a review that a command is about.
	Step uint16 `json:"step,omitempty"`
	// FirstOpen marks the open that the page's board promised to be safe.
	FirstOpen bool `json:"firstOpen,omitempty"`

	Level     engine.Level   `json:"level,omitempty"`
	Board     match.Board    `json:"board,omitempty"`
	Pattern   solver.Pattern `json:"pattern,omitempty"`
	Confirmed bool           `json:"confirmed,omitempty"`
	// GiveUp is the game that is to make room for the one that the command starts.
	GiveUp uint64 `json:"giveUp,string,omitempty"`
}

// tapActions has no toggle, so a tap means the same whatever others did meanwhile.
var tapActions = map[string]engine.Action{"open": engine.Open, "flag": engine.Flag, "unflag": engine.Unflag, "chord": engine.Chord}

// instanceShape keeps an instance's ID to one segment of a path.
var instanceShape = regexp.MustCompile(`^[\w-]{1,128}$`)

func decode(data []byte) (m message, err error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&m); err != nil {
		return message{}, err
	}
	_, isTap := tapActions[m.Do]
	switch {
	case len(bytes.TrimSpace(data[decoder.InputOffset():])) > 0:
		return message{}, errors.New("text after the message")
	case isTap && (m.Game == 0 || m.Stream == 0 || m.Seq == 0):
		return message{}, errors.New("a tap needs a game, a stream and a number")
	case m.Code+m.Instance != "" && !instanceShape.MatchString(m.Instance):
		return message{}, errors.New("a code needs an instance")
	case !isTap && commandsByName[m.Do] == nil && m.Do != "hello" && m.Do != "ping":
		return message{}, fmt.Errorf("no such message as %.20q", m.Do)
	}
	return m, nil
}

// update is anything that the server sends. An empty one answers a ping.
type update struct {
	Welcome *welcome `json:"welcome,omitempty"`
	Pass    string   `json:"pass,omitempty"`
	Board   *board   `json:"board,omitempty"`
	// NoGame tells the page to offer the levels.
	NoGame bool `json:"noGame,omitempty"`
	// Ack is the number of the tap that this answers, and Done marks the answer to a command.
	Ack      uint32    `json:"ack,omitempty"`
	Done     bool      `json:"done,omitempty"`
	Note     *note     `json:"note,omitempty"`
	Question *question `json:"question,omitempty"`
	// Standings are those of the race that the game is an attempt in.
	Standings string    `json:"standings,omitempty"`
	Review    *review   `json:"review,omitempty"`
	PastOdds  *pastOdds `json:"pastOdds,omitempty"`
	// WayBack is the command that leads from this board to the review that it came from.
	WayBack *message `json:"wayBack,omitempty"`
}

// review is all that the page needs to step through a finished game.
type review struct {
	Summary []string `json:"summary"`
	// Frame holds the cells that the summary names.
	Frame []int `json:"frame,omitempty"`
	// Frames has one for the position before each step, and one for the end.
	Frames  []frame  `json:"frames"`
	Moments []moment `json:"moments"`
	// Step is where it opens, if not at its summary.
	Step        *int `json:"step,omitempty"`
	CanPractise bool `json:"canPractise,omitempty"`
	// Drill offers the pattern that cost the game.
	Drill *answer `json:"drill,omitempty"`
}

// frame gives the cells that differ from the frame before, with a character of Tiles for each.
type frame struct {
	At    int64  `json:"at"`
	Moved []int  `json:"moved,omitempty"`
	Cells []int  `json:"cells"`
	Tiles string `json:"tiles"`
}

// moment is a key move, with the board that its player saw.
type moment struct {
	Step   int    `json:"step"`
	Cell   int    `json:"cell"`
	Tiles  string `json:"tiles"`
	Note   note   `json:"note"`
	CanTry bool   `json:"canTry,omitempty"`
	Fault  bool   `json:"fault,omitempty"`
}

type pastOdds struct {
	Step int   `json:"step"`
	Odds []int `json:"odds"`
}

type welcome struct {
	// Name is that of the player who is signed in.
	Name        string        `json:"name"`
	Language    string        `json:"language"`
	Theme       string        `json:"theme"`
	Levels      []levelChoice `json:"levels"`
	Kinds       []kindChoice  `json:"kinds"`
	AccessToken string        `json:"accessToken,omitempty"`
}

// kindChoice is a kind of board. The player's usual one is Chosen.
type kindChoice struct {
	Board  match.Board `json:"board"`
	Name   string      `json:"name"`
	Detail string      `json:"detail"`
	Chosen bool        `json:"chosen,omitempty"`
}

type levelChoice struct {
	Level  engine.Level `json:"level"`
	Name   string       `json:"name"`
	Detail string       `json:"detail"`
}

// board is a game as one player sees it. Cells are numbered in reading order, and times are in milliseconds.
type board struct {
	Game    uint64       `json:"game,string"`
	Level   engine.Level `json:"level"`
	Columns int          `json:"columns"`
	Rows    int          `json:"rows"`
	// Tiles has a character for each cell, as in position text.
	Tiles     string `json:"tiles"`
	MinesLeft int    `json:"minesLeft"`
	// Steps counts the moves so far.
	Steps int `json:"steps,omitempty"`
	// State is "waiting", "running", "won" or "lost".
	State   string `json:"state"`
	Clock   int64  `json:"clock"`
	Ticking bool   `json:"ticking,omitempty"`
	// Deadline is what the clock will read when time is up.
	Deadline int64    `json:"deadline,omitempty"`
	Caption  string   `json:"caption"`
	Lines    []string `json:"lines,omitempty"`
	// Frame holds the cells that the lines name.
	Frame []int `json:"frame,omitempty"`
	// Actions names what is on offer. Each that the page draws is also the name of a command.
	Actions []play.Action `json:"actions,omitempty"`
	Lives   *int          `json:"lives,omitempty"`
	Duel    *duel         `json:"duel,omitempty"`
	// Racing marks an attempt in a race, whose standings will follow.
	Racing bool `json:"racing,omitempty"`
	// SafeStart marks a board whose mines are laid only at its first open, and clear of it.
	SafeStart bool `json:"safeStart,omitempty"`
	// Barred marks a board on which it is someone else's turn.
	Barred bool `json:"barred,omitempty"`
	// Last is the last turn, where someone else made it.
	Last []int `json:"last,omitempty"`
	// Fresh is what the bot has just played, and Lead two opposite corners of a part that holds something to prove.
	Fresh []int `json:"fresh,omitempty"`
	Lead  []int `json:"lead,omitempty"`
	// LeadCells are that part's cells, and Pencilled the player's marks on a puzzle.
	LeadCells []int `json:"leadCells,omitempty"`
	Pencilled []int `json:"pencilled,omitempty"`
	// Safe and Mines are what hints or an undo have told of.
	Safe  []int `json:"safe,omitempty"`
	Mines []int `json:"mines,omitempty"`
}

type duel struct {
	Names  [2]string `json:"names"`
	Claims [2][]int  `json:"claims"`
	Turn   int       `json:"turn"`
	// Own is the viewer's seat.
	Own int `json:"own"`
}

// note is a hint, the odds, the reason for a loss, or a refusal.
type note struct {
	Lines []string `json:"lines"`
	// Brief notes go with the next move, whatever they mark.
	Brief bool `json:"brief,omitempty"`
	// Passing notes need no dismissing.
	Passing bool  `json:"passing,omitempty"`
	Safe    []int `json:"safe,omitempty"`
	Mines   []int `json:"mines,omitempty"`
	Clues   []int `json:"clues,omitempty"`
	// Frame holds cells that must be in view, with all that lies between them.
	Frame []int `json:"frame,omitempty"`
	// Odds is each cell's chance of a mine, in thousandths. Only a certainty is 0 or 1000.
	Odds []int `json:"odds,omitempty"`
}

// question offers ways to send a command again, each with its price agreed to.
type question struct {
	Text    string   `json:"text"`
	Answers []answer `json:"answers"`
}

type answer struct {
	Label   string  `json:"label"`
	Command message `json:"command"`
}

// farewell is why the server closes a socket. Its reason is the key of what the page then says.
type farewell struct {
	code   int
	reason string
}

func (f farewell) Error() string { return f.reason }

// finalCode tells the page not to come back by itself.
const finalCode = 4000

var (
	linkExpired    = farewell{finalCode, "web.link-expired"}
	signedOut      = farewell{finalCode, "web.signed-out"}
	discordRefused = farewell{finalCode, "web.discord-refused"}
	tooManyPages   = farewell{finalCode, "web.too-many-pages"}
	unreadable     = farewell{finalCode, "web.unreadable"}

	busy     = farewell{websocket.CloseTryAgainLater, "web.busy"}
	tooFast  = farewell{websocket.CloseTryAgainLater, "web.too-fast"}
	notSaved = farewell{websocket.CloseInternalServerErr, "web.not-saved"}
	away     = farewell{websocket.CloseServiceRestart, ""}
)
