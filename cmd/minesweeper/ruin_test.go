//go:build unix

package main

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim/simtest"
	"github.com/minesweeper/minesweeper/storage"
)

// ruins are the ways in which a whole file is lost.
var ruins = map[string]func(*machine){
	"emptied":     func(m *machine) { m.write(database, nil) },
	"deleted":     func(m *machine) { m.must(os.Remove(m.path(database))) },
	"moved":       func(m *machine) { m.must(os.Rename(m.path(database), m.path("elsewhere"))) },
	"overwritten": func(m *machine) { m.write(database, bytes.Repeat([]byte("a letter\n"), 9000)) },
	"cut short":   func(m *machine) { m.must(os.Truncate(m.path(database), 3*int64(os.Getpagesize()))) },
}

func TestAFileThatIsRuinedInUseStopsTheBotAndCostsNothing(t *testing.T) {
	t.Parallel()
	for name, ruin := range ruins {
		for _, busy := range []bool{false, true} {
			t.Run(fmt.Sprint(name, ", busy: ", busy), func(t *testing.T) {
				t.Parallel()
				m := newMachine(t, discordsim.Options{})
				m.sim.Tolerate(discordsim.Unanswered, discordsim.UnknownInteraction) // the bot is stopping
				bot := m.serve()
				m.newGame()
				m.alice.Slash("/flag a1")
				m.sim.Settle()
				ruin(m)
				for i := 0; busy && i < 3; i++ {
					_, _ = m.sim.Do(m.alice.User, m.alice.Place, discordsim.Slash("/flag b1")) // the bot may have gone already
				}
				status, log := bot.status(), strings.Split(strings.TrimSpace(bot.log.String()), "\n")
				if last := log[len(log)-1]; status != exitFailure || !strings.HasPrefix(last, "minesweeper: database") || !strings.Contains(last, restoreAdvice) {
					t.Fatalf("the bot exits %d and says %q", status, last)
				}
				m.untilOffline()
				m.succeed("restore")
				bot = m.serve()
				m.wantFlags(m.alice.Slash("/flag c1").Message, "F.F")
				bot.stop()
			})
		}
	}
}

// TestARuinedFileUndoesNothing runs as many seeds as MINESWEEPER_RUINS says. Each one
// plays at random, kills the program, ruins the file and restores it, several times over.
func TestARuinedFileUndoesNothing(t *testing.T) {
	t.Parallel()
	seeds, err := strconv.ParseUint(cmp.Or(os.Getenv("MINESWEEPER_RUINS"), "1"), 10, 64)
	if err != nil {
		t.Fatal(err)
	}
	for seed := range seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			c := newCrowd(t, seed)
			bot := c.serve()
			for round := 0; round < 4 && !t.Failed(); round++ {
				c.act(25)
				if c.random.IntN(3) == 0 { // which leaves a newer backup, and ends the journal
					bot.stop()
					bot = c.serve()
					c.act(10)
				}
				c.records() // by which a forgotten player makes themselves known again
				shown := c.records()
				bot.kill()
				stored, commit := c.contents()
				how := c.ruinAtRandom()
				if said := c.succeed("restore"); !strings.Contains(said, "every save up to the last") {
					t.Errorf("with the file %s, restore says %q", how, said)
				}
				// The kill may have come between the journal and the file, in a save that nobody saw.
				if restored, reached := c.contents(); reached-commit > 1 || reached == commit && !maps.Equal(restored, stored) {
					t.Errorf("with the file %s at commit %d, the one restored to commit %d differs", how, commit, reached)
				}
				bot = c.serve()
				for what, now := range c.records() {
					if now != shown[what] {
						t.Errorf("with the file %s, %s was\n%s\nand is now\n%s", how, what, shown[what], now)
					}
				}
			}
			bot.stop()
			c.succeed("check")
		})
	}
}

func TestARestoreSendsNoDailyPostTwiceAndGivesNoSecondAttempt(t *testing.T) {
	t.Parallel()
	c := newCrowd(t, 0)
	bot, manager, channel := c.serve(), c.players[0], c.sim.NewChannel(c.alice.Place)
	panel := manager.Do(discordsim.Pick(manager.Slash("/setup").Message, "/post-channel/0/", channel.ID.String())).Message
	c.sim.Advance(time.Second)
	manager.Click(panel, "/post-on/0/")
	c.sim.Advance(match.DayOf(c.sim.Now()).Start().Add(47 * time.Hour).Sub(c.sim.Now())) // 23:00 tomorrow
	manager.Slash("/daily")
	lost := manager.Slash("/open a1:p16").Message.Text()
	today := c.sim.Now().UTC().Format(time.DateOnly)
	posts := func() int { return strings.Count(fmt.Sprint(manager.In(channel).Messages()), today) }
	c.until("the post is made", func() bool { return posts() > 0 })
	before := posts()
	bot.kill()

	ruins["emptied"](c.machine)
	c.succeed("restore")
	bot = c.serve()
	c.sim.Advance(5 * time.Minute) // past the time for which Discord would drop a repeat
	if again := manager.Slash("/daily").Message.Text(); !strings.Contains(lost, "💥") || !strings.Contains(again, "💥") {
		t.Errorf("the daily was %q, and is now %q", lost, again)
	}
	c.sim.Settle()
	bot.stop()
	if posts() != before {
		t.Errorf("the channel has %v", manager.In(channel).Messages())
	}
}

func TestHealthIsFalseWhileTheJournalFails(t *testing.T) {
	t.Parallel()
	m := newMachine(t, discordsim.Options{})
	m.env["MINESWEEPER_HTTP_ADDR"] = "127.0.0.1:0"
	bot := m.serve()
	m.must(os.Rename(m.path("backups"), m.path("away")))
	m.write("backups", nil)
	m.newGame()
	m.until("health says so", func() bool { return strings.HasPrefix(bot.get("/healthz"), "503 the journal cannot be written") })
	m.wantFlags(m.alice.Slash("/flag a1").Message, "F..")
	if bot.stop(); !strings.Contains(bot.log.String(), "the journal cannot be written") {
		t.Error("the log does not say so")
	}
}

func (p *process) kill() {
	p.t.Helper()
	p.sim.Settle()
	p.signal(syscall.SIGKILL)
	p.status()
	p.untilOffline()
}

// crowd is a server whose members all manage it, and who do things at random.
type crowd struct {
	*machine
	random  *rand.Rand
	players []simtest.Client
}

func newCrowd(t *testing.T, seed uint64) *crowd {
	c := &crowd{machine: newMachine(t, discordsim.Options{}), random: rand.New(rand.NewPCG(seed, 24))}
	c.alice.ManageServer = true
	c.players = append(c.players, c.alice)
	for _, name := range []string{"Bob", "Carol"} {
		p := c.sim.Client(c.sim.NewUser(name), c.alice.Place)
		p.ManageServer = true
		c.players = append(c.players, p)
	}
	return c
}

func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func (c *crowd) act(times int) {
	c.t.Helper()
	for range times {
		c.sim.Advance(time.Duration(1+c.random.IntN(30)) * time.Second)
		switch p := oneOf(c.random, c.players...); c.random.IntN(12) {
		case 0, 1, 2:
			c.winAGameAs(p)
		case 3, 4:
			p.Slash(oneOf(c.random, "/minesweeper level:mini", "/minesweeper coop:true", "/daily", "/puzzle", "/puzzle daily:true"))
			p.Slash(oneOf(c.random, "/open a1 b3 c2", "/flag a1", "/resign"))
		case 5, 6:
			p.Slash("/open " + oneOf(c.random, "a1", "b2", "e5", "c4 d1"))
		case 7, 8:
			c.pickAtRandom(p, p.Slash("/settings").Message)
		case 9:
			c.pick(p, p.Slash("/setup").Message, oneOf(c.random, "/solo-place/0/", "/post-hour/0/"))
		case 10:
			c.strikeOrLift(p)
		default:
			p.Click(p.Slash("/forget").Message, "Erase my data")
		}
	}
}

func (c *crowd) pick(p simtest.Client, m discordsim.Message, customID string) discordsim.Message {
	c.t.Helper()
	menu, err := m.Menu(customID)
	c.must(err)
	c.sim.Advance(time.Second)
	return p.Do(discordsim.Pick(m, customID, oneOf(c.random, c.sim.Offers(menu, p.Place)...).Value)).Message
}

func (c *crowd) pickAtRandom(p simtest.Client, m discordsim.Message) discordsim.Message {
	c.t.Helper()
	return c.pick(p, m, oneOf(c.random, m.Menus()...).CustomID)
}

func (c *crowd) strikePanel(p simtest.Client) discordsim.Message {
	c.t.Helper()
	c.sim.Advance(time.Second)
	return p.Click(p.Slash("/leaderboard").Message, "Strike a player").Message
}

func (c *crowd) strikeOrLift(p simtest.Client) {
	c.t.Helper()
	answer := c.pickAtRandom(p, c.strikePanel(p))
	if _, err := answer.Button("Strike"); err == nil {
		c.sim.Advance(time.Second)
		p.Click(answer, "Strike")
	}
}

// records gives all that the bot shows of what it keeps.
func (c *crowd) records() map[string]string {
	c.t.Helper()
	shown := map[string]string{"the strikes": words(c.strikePanel(c.alice)), "the set-up": words(c.alice.Slash("/setup").Message)}
	for _, p := range c.players {
		for _, command := range []string{"/stats", "/settings", "/games", "/leaderboard", "/leaderboard scope:global", "/board"} {
			shown[p.Name+"'s "+command] = words(p.Slash(command).Message)
		}
	}
	return shown
}

// ownArt is a board's row or a legend's mine. They are Unicode's emoji until the bot has found its own, which it does anew at each start.
var ownArt = regexp.MustCompile("(?m)^(<:|`).*$|<:[^>]+>|🧨")

// words leaves out a picture's clock, and the IDs of controls.
func words(m discordsim.Message) string {
	lines := []string{fmt.Sprint("private: ", m.Private), ownArt.ReplaceAllString(m.Text(), ""), m.AltText()}
	for _, menu := range m.Menus() {
		for _, option := range menu.Options {
			lines = append(lines, fmt.Sprint(option.Label, " ", option.Default))
		}
	}
	return strings.Join(lines, "\n")
}

// contents reads the file with bbolt alone.
func (c *crowd) contents() (pairs map[string]string, commit uint64) {
	c.t.Helper()
	label, err := storage.ReadLabel(c.path(database))
	c.must(err)
	db, err := bolt.Open(c.path(database), 0, &bolt.Options{ReadOnly: true})
	c.must(err)
	defer db.Close()
	pairs = map[string]string{}
	c.must(db.View(func(tx *bolt.Tx) error {
		return tx.ForEach(func(name []byte, b *bolt.Bucket) error {
			return b.ForEach(func(k, value []byte) error {
				pairs[fmt.Sprintf("%s/%x", name, k)] = string(value)
				return nil
			})
		})
	}))
	return pairs, label.Commit.Number
}

func (c *crowd) ruinAtRandom() (how string) {
	how = oneOf(c.random, append(slices.Sorted(maps.Keys(ruins)), "speckled", "blotted")...)
	if ruin := ruins[how]; ruin != nil {
		ruin(c.machine)
		return how
	}
	data := c.read(database)
	for range 50 {
		if at := c.random.IntN(len(data)); how == "speckled" {
			data[at] ^= 1 << c.random.IntN(8)
		} else {
			clear(data[at:min(len(data), at+2000)])
		}
	}
	c.write(database, data)
	return how
}
