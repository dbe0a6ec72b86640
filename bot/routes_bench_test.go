package bot

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

// BenchmarkRoutes times every command and control on a small file and on one a hundred times
// larger, and logs the slowest five routes, or with -v all. It fails if a route was never carried
// out. A new control joins by way of playEveryMode; anything else needs a trial.
//
// The time runs from the request's arrival to the bot's last call to Discord. With -short the two
// files are alike, which only shows that the benchmark works.
//
//	go test ./bot -run '^$' -bench Routes -benchtime 1x
func BenchmarkRoutes(b *testing.B) {
	w := prepareWorld(b, discordsim.Options{Light: true, StillAt: noon, Portal: discordsim.Portal{Activities: true}})
	w.life = w.RunBot(w.runUnchecked)
	trials := w.keptTrials()
	w.tune = func(b *Bot) { b.config.TapBoard = &fakePage{activity: true} }
	veteran := w.join("Veteran")
	veteran.ManageServer = true
	won, lost := veteran.playExpert(false), veteran.playExpert(true)
	trials = slices.Concat(trials, veteran.commandTrials(), veteran.screenTrials(won, lost), veteran.rareTrials(), veteran.solveTrials(), veteran.moveTrials())

	growth := 100
	if testing.Short() {
		growth = 1
	}
	crowd := crowd{askers: askersOf(trials), won: w.game(won), lost: w.game(lost)}
	w.life.Stop()
	played := w.readFile()
	small, large := crowd.addTo(w, played, 1), crowd.addTo(w, played, growth)

	w.restoreSynced(large)
	w.shows(veteran.atOnce(discordsim.Slash("/leaderboard level:beginner")).Message, "Player ")

	worst := map[string]timing{}
	for b.Loop() {
		for _, trial := range trials {
			turn := w.quickest(trial, large)
			if turn.Outcome == "ok" && turn.Took > worst[turn.Route].large {
				worst[turn.Route] = timing{trial: trial, large: turn.Took}
			}
		}
	}
	for _, route := range everyRoute() {
		if _, driven := worst[route]; !driven {
			b.Errorf("no trial carries out %q", route)
		}
	}

	routes := slices.SortedFunc(maps.Keys(worst), func(a, b string) int { return cmp.Compare(worst[b].large, worst[a].large) })
	if !testing.Verbose() {
		routes = routes[:5]
	}
	table := fmt.Sprintf("%d trials of %d routes, on files of %.1f and %.1f MB\n%-16s%10s%10s  %s",
		len(trials), len(worst), float64(len(small))/1e6, float64(len(large))/1e6, "", "small ms", "large ms", "slowest trial")
	for _, route := range routes {
		t := worst[route]
		table += fmt.Sprintf("\n%-16s%10.1f%10.1f  %s", route, w.quickest(t.trial, small).Took.Seconds()*1000, t.large.Seconds()*1000, t.trial.name)
	}
	b.Log(table)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(worst[routes[0]].large.Seconds()*1000, "slowest-ms")
}

type timing struct {
	trial trial
	large time.Duration
}

// everyRoute gives the names that request.route does.
func everyRoute() []string {
	routes := []string{"dm", "launch"}
	for _, command := range commands() {
		routes = append(routes, "/"+command.Name)
	}
	for verb := range controlRoutes {
		routes = append(routes, string(verb))
	}
	for verb := range formRoutes {
		routes = append(routes, string(verb))
	}
	return routes
}

// quickest runs a trial on a fresh copy of the file. It gives a slow one
// two more tries, lest a busy machine or a cold cache be taken for slow code.
func (w *world) quickest(t trial, file []byte) (best Turn) {
	const tries, quick = 3, 8 * time.Millisecond
	for try := 0; try == 0 || try < tries && best.Took > quick; try++ {
		w.restoreSynced(file)
		t.by.Start(t.prepare())
		if turn := w.turnEnds(); try == 0 || turn.Took < best.Took {
			best = turn
		}
	}
	return best
}
