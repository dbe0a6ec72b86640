package screen

import (
	"fmt"
	"strconv"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/locale"
	"github.com/minesweeper/minesweeper/render"
	"github.com/minesweeper/minesweeper/storage"
)

// Board is a game as one message shows it.
type Board struct {
	Game *storage.Game
	// Words and Preferences are those of the player who started the game.
	Words       locale.Words
	Preferences storage.Preferences
	Names       map[match.Player]string
	Now         time.Time

	// The rest lasts for this message alone.
	Notes []string
	Pane  Pane
	Skip  int // how many cells the menus skip
	Row   int // the row that AnyCellPane lists, from 1
	Hint  *solver.Step
	Odds  []float64
}

// scene is a Board with what every part of its message needs.
type scene struct {
	Board
	match    *match.Match
	settings match.Settings
	look     storage.Look
	view     engine.View
	score    match.Score
}

func (b Board) scene() *scene {
	m := b.Game.Match
	return &scene{Board: b, match: m, settings: m.Settings(), look: b.Game.Look, view: m.View(), score: m.Score()}
}

// Message draws the board with its controls.
func (b Board) Message() (discord.Message, error) {
	s := b.scene()
	message := discord.Message{V2: s.look.Display != storage.Image}
	var text string
	if !s.hasBoard() {
		text, message.Components = s.challenge()
	} else {
		text, message.Components = s.status(), s.controls()
	}
	if message.V2 {
		// Clients cut off a text with too many emoji, so the board has a text of its own.
		texts := []discord.Component{discord.Text(text)}
		if s.needsEmojiBoard() {
			texts = append(texts, discord.Text(render.Emoji(s.picture())))
		}
		message.Components = append(texts, message.Components...)
		return message, nil
	}
	message.Content = text
	var err error
	if s.hasBoard() {
		message.File, err = s.image(s.picture())
	}
	return message, err
}

// OddsMessage is the heat map alone, for a board whose message cannot carry an image.
func (b Board) OddsMessage() (discord.Message, error) {
	s := b.scene()
	file, err := s.image(render.Picture{View: s.view, Theme: s.theme(), Seconds: s.seconds(), Odds: b.Odds})
	return discord.Message{Content: b.Words.Say("hint.odds"), File: file, Private: true}, err
}

func (s *scene) hasBoard() bool { return s.settings.Mode != match.Duel || s.match.Dealt() }

// needsEmojiBoard is true of a grid too while a pane hides its buttons.
func (s *scene) needsEmojiBoard() bool {
	return s.hasBoard() && (!isGrid(s.look) || s.pane() != MainPane)
}

func (s *scene) theme() render.Theme { return render.Theme(s.Preferences.Theme) }

func (s *scene) picture() render.Picture {
	p := render.Picture{
		View: s.view, Theme: s.theme(), Status: pictureStatus(s.match.State()), Seconds: s.seconds(),
		Last: s.lastCells(), Odds: s.Odds, Duel: s.settings.Mode == match.Duel, Claims: s.match.Standing().Claims,
	}
	if s.match.Over() {
		return p
	}
	focus := reach(s.look, s.view.Size)
	if s.look.Controls == storage.Buttons && focus != whole(s.view.Size) {
		p.Window = focus
	}
	if zoomed(s.look, s.view.Size) {
		p.Zoom = zoomAround(focus, s.view.Size)
	}
	if s.Hint != nil {
		p.Safe, p.Mines, p.Clues = s.Hint.Safe, s.Hint.Mines, s.Hint.Numbers
		if s.Hint.Reason == solver.NoSafeMove {
			p.Clues = []engine.Cell{s.Hint.Guess.Cell}
		}
	}
	return p
}

func pictureStatus(state match.State) engine.Status {
	switch state {
	case match.Running:
		return engine.Playing
	case match.Won:
		return engine.Won
	}
	return engine.Lost
}

func (s *scene) seconds() int {
	if began, begun := s.match.Began(); begun && !s.match.Over() {
		return int(max(s.Now.Sub(began), s.match.Elapsed()) / time.Second)
	}
	return int(s.match.Elapsed() / time.Second)
}

// lastCells gives the cells that the last turn named. A sweep's many chords
// would bury them, so of those only the last counts, and only on its own.
func (s *scene) lastCells() []engine.Cell {
	_, moves := s.match.LastTurn()
	var cells []engine.Cell
	for i, move := range moves {
		if move.Action != engine.Chord || i == len(moves)-1 && cells == nil {
			cells = append(cells, move.Cell)
		}
	}
	return cells
}

func (s *scene) image(p render.Picture) (*discord.File, error) {
	data, err := render.PNG(p)
	if err != nil {
		return nil, fmt.Errorf("draw game %d: %w", s.Game.ID, err)
	}
	const statusRoom = 200 // what the largest board leaves of the 1,024 characters, with a margin
	status := locale.Line(s.altStatus(), statusRoom)
	return &discord.File{Name: "board.png", AltText: s.view.Text(status), Data: data}, nil
}

func (s *scene) altStatus() string {
	switch s.match.State() {
	case match.Running:
		return locale.Sentences(s.Words.Fill("alt.playing", locale.Args{"Left": strconv.Itoa(s.minesLeft())}), s.lastMove())
	case match.Won:
		return s.Words.Say("alt.won")
	}
	return s.Words.Say("alt.lost")
}

func (s *scene) path(verb Verb, arg string) string { return Path{verb, s.Game.ID, arg}.String() }

func (s *scene) button(verb Verb, arg string, emoji, key string) discord.Component {
	return discord.Button(s.path(verb, arg), discord.Grey, emoji, s.Words.Say(key))
}

func styled(style discord.Style, button discord.Component) discord.Component {
	button.Style = style
	return button
}
