package bot

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

// dailyClear is a line in the model: a daily that was won, and should rank.
type dailyClear struct {
	name string
	// began gives the clear its day.
	began, ended time.Time
	tapped       bool
	// tables names the servers where it counts, and "global".
	tables []string
}

// seasonModel works the points out afresh from every clear, with none of the bot's code.
type seasonModel struct {
	clears []dailyClear
	// struck holds a table's name, a space and a player's.
	struck map[string]bool
}

// standings gives a month's rows, best first, such as "Alice 25".
func (m seasonModel) standings(table string, month time.Month) (rows []string) {
	points, latest := map[string]int{}, map[string]time.Time{}
	counted := slices.DeleteFunc(slices.Clone(m.clears), func(c dailyClear) bool {
		return c.began.Month() != month || !slices.Contains(c.tables, table) || m.struck[table+" "+c.name]
	})
	for _, c := range counted {
		ahead := 0
		for _, rival := range counted {
			order := cmp.Or(cmp.Compare(rival.ended.Sub(rival.began), c.ended.Sub(c.began)), rival.ended.Compare(c.ended))
			if rival.began.Day() == c.began.Day() && rival.tapped == c.tapped && order < 0 {
				ahead++
			}
		}
		points[c.name] += 10 + map[int]int{0: 5, 1: 3, 2: 1}[ahead]
		latest[c.name] = c.ended
	}
	for _, name := range slices.SortedFunc(maps.Keys(points), func(a, b string) int {
		return cmp.Or(points[b]-points[a], latest[a].Compare(latest[b]))
	}) {
		rows = append(rows, fmt.Sprint(name, " ", points[name]))
	}
	return rows
}

// community is five players in two servers, each of which has a daily post.
type community struct {
	tapWorld
	seasonModel
	random  *rand.Rand
	players []player
	morgan  player
	servers []postedServer
	// pressed holds a server's name and a date, for each post that someone pressed.
	pressed map[string]bool
}

type postedServer struct {
	name string
	// players talk in one channel, and the post goes to the other.
	talk, posts *discordsim.Place
}

const postHour = 9

func newCommunity(t *testing.T, seed uint64, first time.Time) *community {
	w := newTapWorld(t, first)
	c := &community{tapWorld: w, seasonModel: seasonModel{struck: map[string]bool{}}, random: rand.New(rand.NewPCG(seed, 0)), morgan: w.manager(), pressed: map[string]bool{}}
	for _, name := range []string{"Alice", "Bob", "Carol", "Dave", "Erin"} {
		c.players = append(c.players, w.join(name))
	}
	for i, talk := range []*discordsim.Place{w.server, w.NewServer()} {
		server := postedServer{[]string{"north", "south"}[i], talk, w.NewChannel(talk)}
		c.morgan.in(talk).turnOnPost(server.posts, postHour)
		c.servers = append(c.servers, server)
	}
	return c
}

func (c *community) advanceTo(at time.Time) { c.Advance(at.Sub(c.Now())) }

func dateOf(post message) string {
	return regexp.MustCompile(`\d{4}-\d\d-\d\d`).FindString(post.Text())
}

// awaitPost gives a server's post of the day, once the bot has saved it.
func (c *community) awaitPost(server postedServer) message {
	c.t.Helper()
	c.morgan.inDM().slash("/settings") // any event lets the bot see the time
	for deadline := time.Now().Add(30 * time.Second); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		stored, err := c.store.Load().Server(uint64(server.talk.GuildID))
		if err == nil && stored.Post.Day == match.DayOf(c.Now()) && stored.Post.Message != 0 && stored.Ignored.ID == 0 {
			return c.morgan.in(server.posts).Last()
		}
	}
	c.t.Fatalf("%s has no post at %v", server.name, c.Now())
	return message{}
}

// playDaily makes one player's attempt, begun at a server's post or in the DM, and ended in one of several ways.
func (c *community) playDaily(p player, posts []message) {
	c.t.Helper()
	won := dailyClear{name: p.Name, tables: []string{"global"}}
	pressPlay := func() (player, message) {
		i := c.random.IntN(len(c.servers))
		won.tables = append(won.tables, c.servers[i].name)
		there := p.in(c.servers[i].posts)
		c.pressed[c.servers[i].name+dateOf(posts[i])] = true
		return there, there.click(posts[i], "Daily board")
	}
	var board message
	if p = p.inDM(); c.random.IntN(3) == 0 {
		board = p.slash("/daily")
	} else {
		p, board = pressPlay()
	}
	won.began = c.Now()

	clearBoard := func() message { return p.do(discordsim.Slash("/open " + strings.Join(c.safe(board), " "))).Message }
	ranks := true
	switch c.random.IntN(12) {
	case 0:
		c.shows(p.slash("/open "+c.mines(board)[0]), "Boom")
		ranks = false
	case 1:
		c.shows(clearBoard(), "Not ranked") // too fast
		ranks = false
	case 2, 3:
		c.Advance(time.Duration(20+c.random.IntN(20)) * time.Second)
		c.tapTheRest(p, board)
		won.tapped = true
	default:
		c.Advance(time.Duration(60+c.random.IntN(20)) * time.Second) // few enough for some ties
		c.shows(clearBoard(), "Cleared in")
	}
	if won.ended = c.Now(); c.random.IntN(2) == 0 {
		pressPlay() // it now counts there too
	}
	if ranks {
		c.clears = append(c.clears, won)
	}
}

var seasonRow = regexp.MustCompile(`(\w+) · \*\*(\d+) points\*\*`)

// checkSeason compares each server's table of a month, and the global one, with the model's.
func (c *community) checkSeason(month time.Month, crowned bool) {
	c.t.Helper()
	seats := map[string]player{"global": c.morgan.inDM()}
	for _, server := range c.servers {
		seats[server.name] = c.morgan.in(server.talk)
	}
	for name, viewer := range seats {
		table := viewer.table("Points this month")
		if month != c.Now().UTC().Month() {
			table = viewer.pick(table, "/table/0/period", month.String()+" 2026")
		}
		var got []string
		for _, row := range seasonRow.FindAllStringSubmatch(table.Text(), -1) {
			got = append(got, row[1]+" "+row[2])
		}
		want := c.standings(name, month)
		if len(want) == 0 || !slices.Equal(got, want) {
			c.t.Fatalf("at %v, %s has %v for %v, want %v", c.Now(), name, got, month, want)
		}
		if title := "Champion of " + month.String(); crowned {
			c.shows(table, title+" 2026: **"+strings.Fields(want[0])[0]+"**")
		} else {
			c.lacks(table, title)
		}
	}
}

// race has a restart in its middle, and a player who never turns up, so that the clock must end it.
func (c *community) race() {
	c.t.Helper()
	alice, bob, carol := c.players[0], c.players[1], c.players[2]
	race := c.startRace("minutes:5", alice, bob, carol)
	alices := alice.click(race, "Play")
	bob.finish(bob.click(race, "Play"))
	c.life.Restart()
	alices = alice.finish(alices)
	c.Advance(5 * time.Minute)
	c.morgan.inDM().slash("/settings")
	c.awaits(race, "**Bob** wins!")
	c.awaits(alices, "Replay") // the clock must not jump while this edit is under way
}

func (c *community) strikeInTheNorth(name string, struck bool) {
	c.t.Helper()
	if panel := c.morgan.strikePanel(""); struck {
		c.morgan.click(c.morgan.pick(panel, "anyone else", name), "Strike")
	} else {
		c.morgan.pick(panel, "Lift a strike", name)
	}
	c.struck["north "+name] = struck
}

func TestACommunityRunsForAMonth(t *testing.T) {
	const seed = 1
	first := time.Date(2026, time.February, 1, 0, 0, 0, 0, time.UTC)
	c := newCommunity(t, seed, first)
	var postedOn []string
	var posts []message
	for day := range 31 { // February, and three days of March
		midnight := first.AddDate(0, 0, day)
		date := midnight.Format(time.DateOnly)
		switch date {
		case "2026-02-06": // the bot misses its hour
			c.life.Stop()
			c.advanceTo(midnight.Add((postHour + 3) * time.Hour))
			c.life.Start()
		case "2026-02-17": // it misses the whole day
			c.life.Stop()
			continue
		case "2026-02-18":
			c.advanceTo(midnight.Add(postHour * time.Hour))
			c.life.Start()
		default:
			c.advanceTo(midnight.Add(postHour * time.Hour))
		}
		postedOn, posts = append(postedOn, date), []message{c.awaitPost(c.servers[0]), c.awaitPost(c.servers[1])}
		for _, p := range c.players {
			// Erin's last daily of February is played below.
			if c.random.IntN(4) > 0 && (p.Name != "Erin" || date != "2026-02-28") {
				c.playDaily(p, posts)
			}
		}

		switch date {
		case "2026-02-10":
			c.race()
			c.strikeInTheNorth("Alice", true)
		case "2026-02-14":
			c.life.Restart()
			c.checkSeason(time.February, false)
			c.strikeInTheNorth("Alice", false)
		case "2026-02-28": // a daily that runs over the month's last midnight counts in the old month
			erin := c.players[4]
			c.advanceTo(midnight.Add(24*time.Hour - 30*time.Second))
			board, began := erin.slash("/daily"), c.Now()
			erin.finish(board)
			c.clears = append(c.clears, dailyClear{"Erin", began, c.Now(), false, []string{"global", "north"}})
			c.checkSeason(time.February, false)
		}
	}

	c.sweepAll()
	c.life.Restart()
	c.checkSeason(time.February, true)
	c.checkSeason(time.March, false)
	c.shows(c.players[1].slash("/stats"), "**🏁 Races**: 1 of 1 cleared · 1 first place")
	for i, server := range c.servers {
		morgan := c.morgan.in(server.posts)
		champion, leader := strings.Fields(c.standings(server.name, time.February)[0]), strings.Fields(c.standings(server.name, time.March)[0])
		c.shows(morgan.click(posts[i], "Refresh"),
			fmt.Sprintf("champion is **%s**, with %s points", champion[0], champion[1]), fmt.Sprintf("month: **%s**\u00a0%s", leader[0], leader[1]))
		var dates []string
		for _, post := range morgan.Messages() {
			dates = append(dates, dateOf(post))
		}
		kept := slices.DeleteFunc(slices.Clone(postedOn), func(date string) bool { return !c.pressed[server.name+date] && date != dateOf(posts[i]) })
		if !slices.Equal(dates, kept) {
			t.Errorf("%s has posts of %v, want %v", server.name, dates, kept)
		}
	}
}
