package bot

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
	"github.com/minesweeper/minesweeper/render"
)

// artWorld is a world whose bot uploads its emoji.
type artWorld struct {
	*world
	bot atomic.Pointer[Bot]
}

func prepareArtWorld(t *testing.T, options discordsim.Options) *artWorld {
	t.Helper()
	t.Parallel()
	options.StillAt = noon
	w := &artWorld{world: prepareWorld(t, options)}
	w.tune = func(b *Bot) {
		b.uploadsArt, b.artTiming = true, artTiming{least: time.Millisecond, most: time.Hour}
		w.bot.Store(b)
	}
	return w
}

// awaitArt waits until the bot draws with emoji that Discord has all of.
func (w *artWorld) awaitArt() {
	w.t.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(2 * time.Millisecond) {
		if len(w.Emoji()) == len(render.Artworks()) && w.bot.Load().art.Load() != nil {
			return
		}
	}
	w.t.Fatalf("Discord has %d emoji; the bot logged:\n%s", len(w.Emoji()), w.log.String())
}

func (w *artWorld) uploads(status int) (count int) {
	for _, request := range w.Requests() {
		if request.Route == discordsim.CreateEmoji && request.Status/100 == status/100 {
			count++
		}
	}
	return count
}

// deleteEmoji deletes, as a host might, the one whose name starts so.
func (w *artWorld) deleteEmoji(prefix string) {
	all := w.Emoji()
	w.RemoveEmoji(all[slices.IndexFunc(all, func(e discordsim.ApplicationEmoji) bool { return strings.HasPrefix(e.Name, prefix) })].ID)
}

func hasArt(m message) bool {
	return strings.Contains(m.Text(), "<:") ||
		slices.ContainsFunc(m.Buttons(), func(b discordsim.Component) bool { return b.Emoji != nil && b.Emoji.ID != 0 })
}

// TestOurEmoji has one world for all its parts, since drawing the emoji is slow.
func TestOurEmoji(t *testing.T) {
	w := prepareArtWorld(t, discordsim.Options{})
	w.uploadsOutlastFailures()
	w.uploadsOnlyWhatIsMissing()
	w.boardsFitWithOurArt()
	w.deletedEmojiCostsThePlayerNothing()
	w.emojiDeletedUnnoticedComesBack()
	if strings.Count(w.log.String(), "level=WARN") != 4 {
		t.Errorf("the four failed calls were logged as\n%s", w.log.String())
	}
}

func (w *artWorld) uploadsOutlastFailures() {
	w.expectsFaults = true
	w.FailNext(discordsim.ListEmoji, discordsim.Fault{Reject: discordsim.MissingAccess})
	w.FailNext(discordsim.CreateEmoji, discordsim.Fault{Status: 502, Applied: true}, discordsim.Fault{Reject: discordsim.TooManyEmoji}, discordsim.Fault{Drop: true})
	w.start()
	w.awaitArt()
}

func (w *artWorld) uploadsOnlyWhatIsMissing() {
	w.Settle()
	made, refused := w.uploads(200), w.uploads(400)
	w.life.Restart()
	w.awaitArt()
	w.life.Stop()
	w.deleteEmoji("tf")
	w.life.Start()
	w.awaitArt()
	if w.Settle(); w.uploads(200) != made+1 || w.uploads(400) != refused {
		w.t.Errorf("two more starts made %d uploads, and %d that were refused", w.uploads(200)-made, w.uploads(400)-refused)
	}
}

func TestPlayGoesOnWhileAnUploadHangs(t *testing.T) {
	w := prepareArtWorld(t, discordsim.Options{})
	w.FailNext(discordsim.CreateEmoji, discordsim.Fault{}, discordsim.Fault{Hang: true})
	w.start()
	w.Until("one emoji is up", func() bool { return len(w.Emoji()) == 1 })
	if board := w.join("Alice").opened("display:emoji"); hasArt(board) {
		t.Errorf("the board has part of our art:\n%s", board)
	}
}

func TestUploadsKeepInsideTheRateLimit(t *testing.T) {
	w := prepareArtWorld(t, discordsim.Options{RateLimits: true})
	w.start()
	// The stand-in takes five uploads a second, so the sixth must wait.
	if w.Until("seven are up", func() bool { return len(w.Emoji()) >= 7 }); w.uploads(429) != 0 {
		t.Errorf("%d uploads were refused", w.uploads(429))
	}
}

func (w *artWorld) deletedEmojiCostsThePlayerNothing() {
	t := w.t
	survives := func(what string, act func() message) message {
		t.Helper()
		w.deleteEmoji("n1")
		m := act()
		if w.shows(m, "1️⃣"); hasArt(m) {
			t.Fatalf("%s gave\n%s", what, m)
		}
		w.awaitArt()
		return m
	}
	alice, bob := w.join("Alice"), w.join("Bob").inDM()
	board := alice.opened("display:emoji controls:buttons")
	mini := bob.opened("level:mini")
	if pressed := survives("a press", func() message { return alice.click(board, "Switch to flag") }); pressed.ID != board.ID {
		t.Error("the press did not update its board")
	}
	survives("a command", func() message { return alice.slash("/board") })
	survives("a DM", func() message { return bob.say("flag " + w.mines(mini)[0]) })
	survives("a lesson", func() message { return bob.slash("/learn") })

	board = alice.slash("/board")
	if !hasArt(board) {
		t.Fatalf("our art did not come back:\n%s", board)
	}
	survives("a move on the tap board", func() message {
		page := play.Request{Player: match.Player(alice.ID), ID: play.NewID(w.Now()), At: w.Now(), Input: match.Tap}
		flag := engine.Move{Action: engine.Flag, Cell: cellNamed(w.mines(board)[0])}
		if _, err := w.bot.Load().games.Move(t.Context(), page, gameOf(board), play.Batch{Moves: []engine.Move{flag}}); err != nil {
			t.Fatal(err)
		}
		return w.comesToShow(board, "1️⃣")
	})
}

func (w *artWorld) emojiDeletedUnnoticedComesBack() {
	usual := w.tune
	w.tune = func(b *Bot) { usual(b); b.artTiming.most = 20 * time.Millisecond }
	w.life.Restart()
	w.awaitArt()
	w.deleteEmoji("lc") // it is never on a button, so Discord refuses nothing
	w.awaitArt()
}

// The stand-in fails the test for any message that is too long, or that clients would cut short.
func (w *artWorld) boardsFitWithOurArt() {
	for _, size := range []engine.Size{{Columns: 9, Rows: 9}, {Columns: 11, Rows: 10}} {
		for _, language := range []string{"en-US", "zh-CN"} {
			p := w.join(strings.Repeat("*", 32))
			p.Locale = language
			board := p.opened(fmt.Sprintf("display:emoji controls:buttons columns:%d rows:%d mines:18", size.Columns, size.Rows))
			hinted := p.raw(board, pathOn(board, screen.Hint, screen.Confirmed))
			marked := w.game(board).KnownMines
			lost := p.slash("/open " + slices.DeleteFunc(w.mines(board), func(mine string) bool { return slices.Contains(marked, cellNamed(mine)) })[0])
			for _, m := range []message{board, hinted, lost} {
				if count := strings.Count(m.Text(), "<:"); count != (size.Columns+1)*(size.Rows+1) {
					w.t.Errorf("%v in %s has %d of our emoji in %d characters:\n%s", size, language, count, utf8.RuneCountInString(m.Text()), m)
				}
			}
		}
	}
}

func TestEveryEmojiOfOursHasATwinInUnicode(t *testing.T) {
	t.Parallel()
	ids := map[string]string{}
	for _, art := range render.Artworks() {
		ids[art.Name] = "1"
		if twin := screen.InUnicode(discord.Message{Content: "<:" + art.Name + ":1>"}).Content; twin == "" || strings.Contains(twin, "<") {
			t.Errorf("%s became %q", art.Name, twin)
		}
	}
	view := engine.View{Spec: engine.Spec{Size: engine.Size{Columns: 11, Rows: 10}, Mines: 20}}
	view.Tiles = slices.Repeat([]engine.Tile{engine.Covered}, view.Cells())
	copy(view.Tiles[11:], []engine.Tile{0, 1, 2, 3, 4, 5, 6, 7, 8, engine.Flagged, engine.Mine, engine.Exploded, engine.WrongFlag})
	picture := render.Picture{View: view, Safe: []engine.Cell{{Column: 0}}, Mines: []engine.Cell{{Column: 1}}, Clues: []engine.Cell{{Column: 2}, {Column: 2, Row: 1}}}
	got := screen.InUnicode(discord.Message{Content: render.NewEmojiSet(ids).Board(picture, 4000)}).Content
	if want := (render.EmojiSet{}).Board(picture, 4000); strings.Replace(got, "\u200b", "", 1) != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
