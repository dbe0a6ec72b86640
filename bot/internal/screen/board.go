package screen

import (
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/render"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/internal/words/narrate"
	"github.com/minesweeper/minesweeper/storage"
)

// Game is a game as one message shows it.
type Game struct {
	// Turn is the game, with what the request did to it.
	play.Turn
	Words locale.Words
	Now   time.Time
	// Art is our emoji, once they are uploaded.
	Art render.EmojiSet
	// HasTapBoard offers the page on which cells are tapped.
	HasTapBoard bool
	// Panel marks one player's private copy of a shared board.
	Panel bool

	// The rest lasts for this message alone.
	Notes []string
	Pane  Pane
	Skip  int // how many cells the menus skip
	Row   int // the row that AnyCellPane lists, from 1
}

// scene is a Game with what every part of its message needs.
type scene struct {
	Game
	story  narrate.Narrator
	status narrate.Status
	// look is the stored one, completed.
	look storage.Look
	// zoom is the part of the board that the picture shows, and reach the cells that the controls act on.
	zoom, reach engine.Area
	// news is what this turn has to tell.
	news string
	// listed collects the cells that the menus offer, as they are built.
	listed []engine.Cell
}

func (b Game) scene() *scene {
	s := &scene{Game: b, story: Narrator(b.Words, b.Snapshot), look: Fit(b.Snapshot)}
	if b.Over() {
		s.Pane = MainPane
	}
	s.status = s.story.Status(b.Now)
	s.news = s.gatherNews()
	s.zoom, s.reach = s.frame()
	s.news = lines(s.reminders(), s.news)
	return s
}

// IsV2 reports whether the game's board is a message of components, with no upload.
func IsV2(game play.Snapshot) bool { return Fit(game).Display != storage.Image }

// Message draws the board with its controls.
func (b Game) Message() (discord.Message, error) {
	s := b.scene()
	message := discord.Message{V2: IsV2(b.Snapshot)}
	var text string
	switch s.Rules.Family {
	case match.BoardFamily:
		text, message.Components = s.boardText(), s.boardControls()
	case match.DuelFamily:
		text, message.Components = s.duel()
	case match.PuzzleFamily:
		text, message.Components = s.puzzleText(), s.puzzleControls()
	case match.LessonFamily:
		text, message.Components = s.lessonText(), s.lessonControls()
	}
	if message.V2 {
		// Clients cut off a text with too many emoji, so the board has a text of its own.
		texts := components{discord.Text(text)}
		if s.needsEmojiBoard() {
			const mostText = 4000 // in all of a message's texts
			texts = append(texts, discord.Text(s.Art.Board(s.picture(), mostText-utf8.RuneCountInString(text))))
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
func (b Game) OddsMessage() (discord.Message, error) {
	s := b.scene()
	p := render.Picture{View: s.View, Theme: s.theme(), Seconds: s.seconds(), Odds: b.Odds, Compact: true}
	s.addLives(&p)
	file, err := s.image(p)
	return discord.Message{Content: b.Words.Say("hint.odds"), File: file, Private: true}, err
}

// hasBoard is false of a challenge that was never accepted.
func (s *scene) hasBoard() bool { return s.Dealt || !s.Rules.InTurns() }

// needsEmojiBoard is true of a grid too while a pane hides its buttons.
func (s *scene) needsEmojiBoard() bool {
	return s.hasBoard() && (!isGrid(s.look) || s.Pane != MainPane)
}

func (s *scene) path(verb Verb, arg string) string {
	switch {
	case verb == Open && !s.Dealt && s.Rules.Shared():
		verb = Start
	case verb == FlagSweep && s.Rules.Shared():
		arg += "." + asSweep
	case verb == Sweep && s.Rules.Shared():
		arg += "." + strconv.Itoa(s.StepsToLastFlag) // Discord refuses a press whose ID has changed, so other moves must leave it
	case verb == ShowPage && s.Panel && s.zoomed():
		arg += "." + s.look.Zoomed.String() // a panel's own zoom is stored nowhere else
	}
	return Path{verb, s.ID, arg}.String()
}

func (s *scene) button(verb Verb, arg string, emoji, key string) discord.Component {
	return discord.Button(s.path(verb, arg), discord.Grey, emoji, s.Words.Say(key))
}

func styled(style discord.Style, button discord.Component) discord.Component {
	button.Style = style
	return button
}
