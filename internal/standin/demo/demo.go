// Package demo lets a visitor play in a browser, with no Discord account. It
// joins the real bot to the Discord stand-in, and serves a page that draws what
// the bot sent there. Nothing in it knows the rules of the game.
package demo

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/minesweeper/minesweeper/bot"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
	"github.com/minesweeper/minesweeper/internal/support/cli"
	"github.com/minesweeper/minesweeper/internal/web"
)

const usage = `Usage: minesweeper demo [--addr HOST:PORT] [--db FILE]

Runs the bot against a stand-in for Discord, and prints an address to open in a
browser. It needs no token, and its games are deleted when it stops.

With --db, games, results and the demo's clock last from one run to the next.
Messages do not, so use /board to bring a game back. The demo keeps FILE.demo
beside FILE, and refuses a database that it did not make.
`

// history bounds the messages, and so the pictures, that a long visit keeps in memory.
const history = 2000

// Run serves the demo until ctx ends.
func Run(ctx context.Context, args []string, streams cli.Streams) (err error) {
	flags := flag.NewFlagSet("demo", flag.ContinueOnError)
	addr := flags.String("addr", "127.0.0.1:0", "the `HOST:PORT` to listen on; port 0 takes a free one")
	kept := flags.String("db", "", "keep the games in this `FILE`, which is made if it is missing")
	if _, err := cli.Parse(flags, usage, args, 0, streams.Out); err != nil {
		return err
	}
	host, port, err := net.SplitHostPort(*addr)
	if _, notPort := strconv.ParseUint(port, 10, 16); err != nil || notPort != nil {
		return cli.Usagef("--addr takes a host and a port, such as 127.0.0.1:8080, not %q", *addr)
	}
	listener, err := net.Listen("tcp", *addr)
	if err != nil {
		return fmt.Errorf("--addr: %w", err)
	}
	defer listener.Close()

	path := *kept
	if path == "" {
		var dir string
		if dir, err = os.MkdirTemp("", "minesweeper-demo-"); err != nil {
			return fmt.Errorf("make a folder for the demo's database: %w", err)
		}
		defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
		path = filepath.Join(dir, "demo.db")
	}
	log := slog.New(slog.NewTextHandler(streams.Err, &slog.HandlerOptions{Level: slog.LevelWarn}))
	listening := *listener.Addr().(*net.TCPAddr)
	return withBot(ctx, path, listening, log, func(ctx context.Context, w *world) error {
		if err := announce(streams.Out, &listening, *kept); err != nil {
			return err
		}
		return serve(ctx, listener, guard(host, w.routes()))
	})
}

// withBot calls use once the bot is connected to a stand-in. It reads no
// setting, so it cannot reach a real bot's token.
func withBot(ctx context.Context, path string, listening net.TCPAddr, log *slog.Logger, use func(context.Context, *world) error) (err error) {
	db, err := openDatabase(path)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.close()) }()
	// The stand-in's frames are on loopback, so visitors from elsewhere get only the tap board's link.
	portal := discordsim.Portal{Activities: listening.IP.IsLoopback()}
	sim, err := discordsim.Start(discordsim.Options{History: history, FixedIDs: true, Portal: portal})
	if err != nil {
		return err
	}
	defer sim.Close()
	sim.Advance(db.note.lead(time.Now()))
	sim.ForgetEarlierMessages() // The database may name messages of an earlier run.
	w := newWorld(sim, db.saveClock)
	defer func() {
		w.acting.Lock() // A jump may still be saving the clock.
		defer w.acting.Unlock()
		err = errors.Join(err, db.saveClock(sim.Now()))
	}()
	games := play.New(db.store, play.Config{Log: log, HostTime: sim.Now})
	defer games.Close()
	w.tapURL = shownAddress(listening) + tapPath
	w.tapBoard, err = web.New(games, web.Config{
		URL: w.tapURL, AnyHost: true, ClientSecret: sim.ClientSecret(), Token: sim.Token(), APIURL: sim.APIURL(), Log: log,
	})
	if err != nil {
		return err
	}
	defer w.tapBoard.Close()
	b, err := bot.New(games, db.store, bot.Config{Token: sim.Token(), APIURL: sim.APIURL(), Log: log, TapBoard: w.tapBoard})
	if err != nil {
		return err
	}

	group, running := errgroup.WithContext(ctx)
	group.Go(func() error { return b.Run(running) })
	group.Go(func() error { return logViolations(running, sim, log) })
	group.Go(func() error {
		if err := sim.Until(running, sim.Ready); err != nil {
			return err
		}
		return use(running, w)
	})
	if err = group.Wait(); ctx.Err() != nil && errors.Is(err, context.Cause(ctx)) {
		return nil
	}
	return err
}

// logViolations tells someone who is changing the bot what Discord would have refused.
func logViolations(ctx context.Context, sim *discordsim.Sim, log *slog.Logger) error {
	logged := 0
	return sim.Until(ctx, func() bool {
		for _, violation := range sim.Violations()[logged:] {
			log.Warn("the bot broke a rule of Discord's", "violation", violation.String())
			logged++
		}
		return false
	})
}

func announce(out io.Writer, listening *net.TCPAddr, kept string) error {
	ending := " and deletes its games"
	if kept != "" {
		ending = ". Its games are kept in " + kept
	}
	text := fmt.Sprintf("Play at %s\nCtrl+C stops the demo%s.\n", shownAddress(*listening), ending)
	if !listening.IP.IsLoopback() {
		text += "Anyone who can reach this port can play as any of the players.\n"
	}
	_, err := io.WriteString(out, text)
	return err
}

func serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := &http.Server{
		Handler: handler, ReadHeaderTimeout: 10 * time.Second,
		BaseContext: func(net.Listener) context.Context { return ctx }, // This ends the sockets, which Close does not.
	}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })() // Nothing in flight is worth waiting for.
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
