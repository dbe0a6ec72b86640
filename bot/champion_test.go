package bot

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
	"github.com/minesweeper/minesweeper/storage"
)

// crownWorld has a cup, and a champion's role that its owner has chosen and the bot can give.
type crownWorld struct {
	postWorld
	role discordsim.ID
}

func newCrownWorld(t *testing.T) crownWorld {
	t.Helper()
	w := crownWorld{postWorld: newCupWorld(t)}
	w.role = w.NewRole(w.server, "Champion", false).ID
	w.SetOwner(w.server, w.morgan.User)
	w.grant(w.server.BotRole(), discordsim.ManageRoles)
	w.shows(w.morgan.choose(w.panel, screen.SetChampionRole, "Champion"), "passes to each cup's winner")
	return w
}

func (w *world) grant(role discordsim.ID, permissions discordsim.Permissions) {
	w.ChangeRole(w.server, role, func(r *discordsim.Role) { r.Permissions = permissions })
}

// holdCup runs the next one, in which the players finish in this order, and gives the post that follows.
func (w crownWorld) holdCup(players ...player) message {
	w.t.Helper()
	cup := w.nextCup()
	for i, p := range players {
		p.clearsCup(cup, time.Duration(i)*time.Minute)
	}
	return w.endCup()
}

func (w crownWorld) wantRole(held bool, players ...player) {
	w.t.Helper()
	w.followedUp()
	for _, p := range players {
		if w.HasRole(w.server, p.User, w.role) != held {
			w.t.Fatalf("%s has the role: %v", p.Name, !held)
		}
	}
}

func TestTheRoleFollowsWinsStrikesAndForget(t *testing.T) {
	w := newCrownWorld(t)
	alice, bob := w.join("Alice"), w.join("Bob")
	post := w.holdCup(alice, bob)
	w.wantRole(true, alice)

	w.strike(alice, true)
	w.wantRole(false, alice)
	w.wantRole(true, bob)
	w.lacks(w.awaits(w.cups()[0], "**Bob** wins!"), "Alice")
	w.shows(bob.in(w.channel).click(post, "Refresh"), "**Bob** won")
	w.strike(alice, false)
	w.wantRole(true, alice)
	w.wantRole(false, bob)

	w.restart()
	w.holdCup(bob)
	w.wantRole(false, alice)
	w.holdCup()
	w.wantRole(true, bob)
	bob.forget()
	w.wantRole(false, alice, bob)
	if loan := w.stored().Champion.Loan; loan.Holder != 0 {
		t.Errorf("the server still names %+v", loan)
	}
}

func TestAStruckWinnerCannotUnseatTheChampionWithForget(t *testing.T) {
	w := newCrownWorld(t)
	alice, bob := w.join("Alice"), w.join("Bob")
	post := w.holdCup(alice, bob)
	w.strike(alice, true)
	w.wantRole(true, bob)
	alice.forget()
	w.wantRole(true, bob)
	w.shows(bob.in(w.channel).click(post, "Refresh"), "**Bob** won")
}

func TestTheBotTakesBackOnlyARoleThatItGave(t *testing.T) {
	w := newCrownWorld(t)
	alice, bob := w.join("Alice"), w.join("Bob")
	w.GiveRole(w.server, alice.User, w.role)
	w.holdCup(alice)
	w.holdCup(bob)
	w.wantRole(true, alice, bob)
	w.morgan.choose(w.morgan.slash("/setup"), screen.SetChampionRole)
	w.wantRole(false, bob)
	w.wantRole(true, alice)
}

func TestWhatStandsInTheRolesWayIsNamedAndStopsNothingElse(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		upset func(w crownWorld, winner player)
		// mend is nil where nothing can be done.
		mend func(crownWorld)
		want string
	}{
		"deleted":      {upset: func(w crownWorld, _ player) { w.DeleteRole(w.server, w.role) }, want: "has been deleted"},
		"winner left":  {upset: func(w crownWorld, winner player) { w.LeaveServer(w.server, winner.User) }, want: "passes to"},
		"given powers": {func(w crownWorld, _ player) { w.grant(w.role, discordsim.Administrator) }, func(w crownWorld) { w.grant(w.role, 0) }, "grants permissions"},
		"no permission": {
			func(w crownWorld, _ player) { w.grant(w.server.BotRole(), 0) },
			func(w crownWorld) { w.grant(w.server.BotRole(), discordsim.Administrator) }, "[Let the bot manage roles]",
		},
		"moved up": {
			func(w crownWorld, _ player) {
				w.ChangeRole(w.server, w.role, func(r *discordsim.Role) { r.Position = 9 })
			},
			func(w crownWorld) { w.ChangeRole(w.server, w.role, func(r *discordsim.Role) { r.Position = 1 }) }, "not below the bot's own role",
		},
		"two-factor": {
			func(w crownWorld, _ player) {
				w.FailNext(discordsim.AddMemberRole, discordsim.Fault{Reject: discordsim.NeedsTwoFactor})
			},
			func(crownWorld) {}, "two-factor",
		},
		"two-factor, in taking it back": {
			func(w crownWorld, _ player) {
				w.FailNext(discordsim.RemoveMemberRole, discordsim.Fault{Reject: discordsim.NeedsTwoFactor})
			},
			func(crownWorld) {}, "two-factor",
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newCrownWorld(t)
			alice, bob := w.join("Alice"), w.join("Bob")
			w.holdCup(alice)
			bob.clearsCup(w.nextCup(), 0)
			c.upset(w, bob)
			w.shows(w.endCup(), "**Bob** won")
			w.wantRole(false, bob)
			w.tells(w.morgan.slash("/setup"), c.want)
			if c.mend != nil {
				c.mend(w)
				w.morgan.slash("/setup")
				w.wantRole(true, bob)
				w.tells(w.morgan.slash("/setup"), "passes to")
			}
			w.wantRole(false, alice)
		})
	}
}

func TestARestoreRepeatsNoPostOrCupAndKeepsTheLoan(t *testing.T) {
	w := newCrownWorld(t)
	alice, bob := w.join("Alice"), w.join("Bob")
	w.life.Stop()
	w.keeping = storage.Options{Folder: t.TempDir(), Journal: true}
	w.life.Start()
	backup := filepath.Join(w.keeping.Folder, "backup.db")
	if err := w.store.Load().Backup(t.Context(), backup); err != nil {
		t.Fatal(err)
	}
	restore := func() {
		t.Helper()
		w.life.Stop()
		w.Advance(10 * time.Minute) // Discord has forgotten the nonces
		rebuilt := w.path + "-rebuilt"
		done, err := storage.Rebuild(t.Context(), backup, w.keeping.Folder, rebuilt, storage.Label{})
		if err := errors.Join(err, os.Rename(rebuilt, w.path)); err != nil || done.WentBack {
			t.Fatalf("the restore gave %+v, %v", done, err)
		}
		w.life.Start()
		w.restart()
	}
	alice.clearsCup(w.nextCup(), 0)
	restore()
	w.pass(play.JobRound)
	if w.hasPosted(1); len(w.cups()) != 1 {
		t.Fatalf("the cups are %v", w.cups())
	}
	w.shows(w.endCup(), "**Alice** won")
	w.awaits(w.cups()[0], "**Alice** wins!")
	w.wantRole(true, alice)

	restore()
	w.holdCup(bob)
	w.wantRole(false, alice)
	w.wantRole(true, bob)
}

func TestWhoMayChooseWhichRole(t *testing.T) {
	w := newCupWorld(t)
	w.NewRole(w.server, "High", false)
	own, mods := w.NewRole(w.server, "Own", false), w.NewRole(w.server, "Mods", false)
	low := w.NewRole(w.server, "Low", false)
	w.GiveRole(w.server, w.morgan.User, own.ID)
	refuses := func(cause string, picks ...string) {
		t.Helper()
		before := w.stored().Champion
		if w.tells(w.morgan.choose(w.panel, screen.SetChampionRole, picks...), "was not changed", cause); w.stored().Champion != before {
			t.Fatalf("%v was saved", picks)
		}
	}
	refuses("Only someone with the **Manage Roles**", "Low")

	w.grant(mods.ID, discordsim.ManageRoles)
	w.GiveRole(w.server, w.morgan.User, mods.ID)
	refuses("not below your own highest", "High")
	refuses("not below your own highest", "Own")
	refuses("grants permissions", "Mods")
	refuses("Nobody can be given", w.Bot().Name)
	panel := w.morgan.choose(w.panel, screen.SetChampionRole, "Low")
	link, err := panel.Button("Let the bot manage roles")
	asked := discordsim.ViewChannel | discordsim.SendMessages | discordsim.SendInThreads | discordsim.AttachFiles | discordsim.ManageRoles
	if err != nil || !strings.Contains(link.URL, fmt.Sprintf("permissions=%d&", asked)) || w.stored().Champion.Role != uint64(low.ID) {
		t.Errorf("the panel is\n%s", panel)
	}

	w.grant(mods.ID, 0)
	refuses("Only someone with the **Manage Roles**")
}
