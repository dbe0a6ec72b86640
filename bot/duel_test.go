package bot

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

// byTurn gives the duellist to move, then the other.
func (w *world) byTurn(board message, a, b player) (mover, waiter player) {
	w.t.Helper()
	played := w.game(board).Match
	if played.Players()[played.Standing().Turn] == match.Player(a.ID) {
		return a, b
	}
	return b, a
}

func TestADuelIsPlayedToItsEnd(t *testing.T) {
	w := newWorld(t)
	alice, bob, carol := w.join("Alice"), w.join("Bob"), w.join("Carol")
	challenge := alice.slash("/duel opponent:Bob")
	if w.shows(challenge, "9×9, 17 mines", "First to 9"); !slices.Equal(challenge.Pings, []discordsim.ID{bob.ID}) {
		t.Errorf("the challenge pings %v", challenge.Pings)
	}
	w.tells(carol.click(challenge, "Accept"), "not yours to answer")
	w.tells(alice.click(challenge, "Accept"), "cannot duel yourself")
	board := bob.accept(challenge)
	if w.shows(alice.Last(), "Bob accepted"); !slices.Equal(alice.Last().Pings, []discordsim.ID{alice.ID}) {
		t.Errorf("the challenger is not told:\n%s", alice.Last())
	}
	first, second := w.byTurn(board, alice, bob)
	safe, mines := w.covered(board)
	w.tells(second.slash("/open "+mines[0]), "not your turn")
	w.tells(carol.pick(board, board.Menus()[0].CustomID, "A1"), "between two others")
	w.tells(first.slash("/flag "+mines[0]), "one covered cell")
	w.tells(first.slash("/open "+mines[0]+" "+mines[1]), "one covered cell")
	w.tells(first.slash("/hint"), "no hints")

	w.shows(first.slash("/open "+mines[0]), first.Name+": **1**", "**"+first.Name+"** to move")
	w.shows(first.slash("/open "+safe[0]), "**"+second.Name+"** to move")
	w.life.Restart()
	for _, mine := range mines[1:10] {
		board = second.Last()
		menu := slices.IndexFunc(board.Menus(), func(c discordsim.Component) bool { return slices.Contains(listed(c), mine) })
		board = second.pick(board, board.Menus()[menu].CustomID, mine)
	}
	w.shows(board, second.Name+" wins!", "🔴", "🔷", "Elo: "+second.Name+" 1016 (+16)")
	w.shows(carol.table("Duel ratings"), "🥇 "+second.Name+" · **1016 Elo**", "🥈 "+first.Name+" · **984 Elo**")
	w.shows(first.click(board, "Replay"), "replay.gif")

	w.tells(carol.click(board, "Rematch"), "between two others")
	rematch := first.click(board, "Rematch")
	w.tells(first.click(board, "Rematch"), "already waiting")
	if w.shows(w.now(rematch), first.Name+" challenges"); !slices.Equal(w.now(rematch).Pings, []discordsim.ID{second.ID}) {
		t.Errorf("the rematch pings %v", w.now(rematch).Pings)
	}
	w.shows(second.do(discordsim.Click(board, "Rematch")).Message, "to move")
}

func TestAChallengeCanBeDeclinedOrWithdrawn(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.join("Alice"), w.join("Bob")
	challenge := alice.slash("/duel opponent:Bob level:intermediate")
	w.shows(bob.click(challenge, "Decline or withdraw"), "was declined")
	w.tells(bob.overtaken(challenge, "Accept"), "has been answered")
	challenge = alice.slash("/duel")
	w.tells(bob.click(challenge, "Withdraw"), "not yours")
	w.shows(alice.click(challenge, "Withdraw"), "was withdrawn")
	w.tells(alice.slash("/duel opponent:Alice"), "cannot duel yourself")
	w.tells(alice.inDM().slash("/duel opponent:Bob"), "Nobody else can see")
	w.shows(alice.slash("/stats"), "No finished games")
}

func TestSilenceForfeitsADuel(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.join("Alice"), w.join("Bob")
	board := bob.accept(alice.slash("/duel level:intermediate"))
	w.shows(board, "16×16, 51 mines", "board.png")
	silent, waiting := w.byTurn(board, alice, bob)
	w.Advance(match.Patience - 2*time.Second)
	w.tells(waiting.click(board, "Claim win"), "still has time")
	w.tells(silent.click(board, "Claim win"), "It is your turn")
	w.shows(waiting.click(board, "Claim win"), waiting.Name+" wins:", "did not move in time")
}

func TestADuelWithTheBotIsNotRated(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	for _, start := range []func() message{
		func() message { return alice.slash("/duel opponent:" + w.Bot().ID.String()) },
		func() message { return alice.click(alice.slash("/duel"), "Play the bot") },
	} {
		board := start()
		for w.running(board) {
			w.shows(board, "**Alice** to move")
			safe, mines := w.covered(board)
			board = alice.slash("/open " + slices.Concat(safe, mines)[0])
		}
		if w.lacks(board, "Elo"); !strings.Contains(board.Text(), "The bot wins") {
			t.Errorf("the bot lost to a player who shuns mines:\n%s", board)
		}
	}
	w.shows(alice.inDM().slash("/duel"), "The bot: **")
	w.shows(alice.table("Duel ratings"), "Nobody is here")
}

func TestOnlyOnesOwnActsRedirectTypedMoves(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.join("Alice"), w.join("Bob")
	earlier := alice.opened("level:expert")
	alice.slash("/duel")
	if w.shows(alice.slash("/resign"), "was withdrawn"); !w.running(earlier) {
		t.Fatal("/resign after a challenge ended an earlier game")
	}
	challenge := alice.slash("/duel")
	solo := alice.opened("level:intermediate")
	bob.click(challenge, "Accept")
	if got := alice.slash("/resign"); gameOf(got) != gameOf(solo) {
		t.Errorf("Alice resigned\n%s", got)
	}
}

func TestResigningASharedGameIsConfirmedInPrivate(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.join("Alice"), w.join("Bob")
	w.tells(bob.click(bob.click(alice.opened("coop:true level:expert"), "More…"), "Resign"), "Only the player who started")
	board := bob.accept(alice.slash("/duel level:mini"))
	question := bob.click(bob.click(board, "More…"), "Resign")
	w.tells(question, "Give up this game (Duel)?", "ends it for everyone")
	w.shows(w.now(board), "[C3]")
	bob.click(question, "Yes, resign")
	if seen := alice.boards(board); len(seen) != 2 || !strings.Contains(seen[1].Text(), "Bob resigned") {
		t.Errorf("Alice sees %v", seen)
	}
}

func TestADuellistsOwnCopySaysWhenItIsTheirTurn(t *testing.T) {
	w := newWorld(t)
	alice, bob := w.join("Alice"), w.join("Bob")
	board := bob.accept(alice.slash("/duel level:mini"))
	mover, waiter := w.byTurn(board, alice, bob)
	own := waiter.click(waiter.click(board, "More…"), "Back")
	mover.click(board, w.safe(board)[0])
	w.comesToShow(own, "**"+waiter.Name+"** to move")
}

func TestARematchAskedOnTheTapBoardReachesTheChat(t *testing.T) {
	w := newWorld(t)
	var games *play.Service
	w.tune = func(b *Bot) { games = b.games }
	w.life.Restart()
	alice, bob := w.join("Alice"), w.join("Bob")
	bob.accept(alice.slash("/duel level:mini"))
	over := alice.click(alice.slash("/resign"), "Yes, resign")
	onPage := play.Request{
		Player: match.Player(alice.ID), ID: play.NewID(w.Now()), At: w.Now(),
		Guild: uint64(w.server.GuildID), Channel: uint64(w.server.ID), Input: match.Tap,
	}
	if _, err := games.Rematch(onPage, gameOf(over)); err != nil {
		t.Fatal(err)
	}
	w.shows(bob.do(discordsim.Click(w.comesToShow(over, "A rematch is waiting"), "Rematch")).Message, "to move")
}
