package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"

	"golang.org/x/sync/errgroup"

	"github.com/minesweeper/minesweeper/bot"
	"github.com/minesweeper/minesweeper/cmd/minesweeper/internal/backups"
	"github.com/minesweeper/minesweeper/cmd/minesweeper/internal/monitor"
	"github.com/minesweeper/minesweeper/cmd/minesweeper/internal/settings"
	"github.com/minesweeper/minesweeper/cmd/minesweeper/internal/setup"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/support/cli"
	"github.com/minesweeper/minesweeper/internal/support/remedy"
	"github.com/minesweeper/minesweeper/internal/web"
	"github.com/minesweeper/minesweeper/storage"
)

// errLogged is a failure that the log has already told of.
var errLogged = errors.New("see the log")

// serve runs the bot until ctx ends.
func (env environment) serve(ctx context.Context, streams cli.Streams) error {
	s, err := settings.Load(env, dotEnv)
	if errors.Is(err, settings.ErrNoToken) {
		if host := setup.NewDialogue(streams.In, streams.Err); host.Agrees(ctx, "The bot has no DISCORD_TOKEN. Set it up now?") {
			if err = setup.Run(ctx, env, dotEnv, host); err == nil {
				s, err = settings.Load(env, dotEnv)
			}
		}
	}
	if err != nil {
		return err
	}
	log := newLog(s, streams.Err)
	for _, name := range s.Unknown {
		log.Warn("ignoring an unknown setting in "+dotEnv, "name", name)
	}
	err = host(ctx, s, log)
	switch {
	case err == nil, ctx.Err() != nil && errors.Is(err, context.Canceled):
		log.Info("stopped")
		return nil
	case s.LogJSON:
		log.Error("stopped", "error", err)
		return errLogged
	}
	return err
}

func newLog(s settings.Settings, out io.Writer) *slog.Logger {
	options := &slog.HandlerOptions{Level: s.LogLevel}
	if s.LogJSON {
		return slog.New(slog.NewJSONHandler(out, options))
	}
	return slog.New(slog.NewTextHandler(out, options))
}

// listeners are nil for what is switched off.
type listeners struct{ monitor, tapBoard net.Listener }

// host claims the ports and the backup folder before it opens the database, so
// that a wrong setting leaves the file alone.
func host(ctx context.Context, s settings.Settings, log *slog.Logger) (err error) {
	var on listeners
	if s.HTTPAddr != "" {
		if on.monitor, err = net.Listen("tcp", s.HTTPAddr); err != nil {
			return remedy.ForListen("MINESWEEPER_HTTP_ADDR", err)
		}
		defer on.monitor.Close()
	}
	if s.WebAddr != "" {
		if on.tapBoard, err = net.Listen("tcp", s.WebAddr); err != nil {
			return remedy.ForListen("MINESWEEPER_WEB_ADDR", err)
		}
		defer on.tapBoard.Close()
	}
	folder := backups.Folder{Database: s.Database, Dir: s.BackupDir, Off: s.BackupsOff}
	if !s.BackupsOff {
		if err := folder.Prepare(); err != nil {
			return fmt.Errorf("MINESWEEPER_BACKUP_DIR: %w", err)
		}
	}
	store, err := folder.Open(log)
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go store.Watch(ctx)
	go func() {
		select {
		case <-store.Failed():
			stop()
		case <-ctx.Done():
		}
	}()
	err = boundStop(ctx, store.Failed(), func() error {
		err := runServices(ctx, s, folder, store, on, log)
		if closing := store.Close(); closing != nil {
			return fmt.Errorf("close the database: %w", closing)
		}
		return err
	})
	select {
	case <-store.Failed():
		return store.Health()
	default:
		return err
	}
}

// runServices runs the bot, its tap board, its monitor and its backups until ctx ends or one of them fails.
func runServices(ctx context.Context, s settings.Settings, folder backups.Folder, store *storage.Store, on listeners, log *slog.Logger) (err error) {
	var b *bot.Bot
	watch := monitor.New(version(), s.Database, func() error {
		if !b.Healthy() {
			return cmp.Or(store.Health(), errors.New("not connected to Discord"))
		}
		return cmp.Or(store.Health(), store.JournalFault())
	})
	schedule := &backups.Schedule{
		Folder: folder, Source: store, Every: s.BackupEvery, Keep: s.BackupKeep, Log: log, Observe: watch.Backup,
		Check: func(path string) error { _, err := backups.Check(path); return err },
	}
	games := play.New(store, play.Config{Log: log})
	defer games.Close()
	group, ctx := errgroup.WithContext(ctx)
	config := bot.Config{
		Token: s.Token, APIURL: s.APIURL, GuildID: s.GuildID, Log: log,
		Observe: func(turn bot.Turn) { watch.Turn(turn.Route, turn.Outcome, turn.Took) },
		// A start that fails, as for a wrong token, leaves the backups as they were.
		BeforePlay: func() {
			schedule.Start(ctx)
			group.Go(func() error { schedule.Run(ctx); return nil })
		},
	}
	var tapBoard *web.Server
	if on.tapBoard != nil {
		tapBoard, err = web.New(games, web.Config{URL: s.WebURL, ClientSecret: s.ClientSecret, Token: s.Token, APIURL: s.APIURL, Log: log})
		if err != nil {
			return err
		}
		config.TapBoard = tapBoard
	}
	if b, err = bot.New(games, store, config); err != nil {
		return err
	}

	group.Go(func() error { return b.Run(ctx) })
	if tapBoard != nil {
		log.Info("serving the tap board", "address", on.tapBoard.Addr().String(), "url", s.WebURL)
		group.Go(func() error { return tapBoard.Serve(ctx, on.tapBoard) })
	}
	if on.monitor != nil {
		log.Info("serving /healthz and /metrics", "address", on.monitor.Addr().String())
		group.Go(func() error { return watch.Serve(ctx, on.monitor) })
	}
	lastCall, cancel := timeLeftToStop(ctx)
	defer cancel()
	if err := group.Wait(); err != nil || store.Health() != nil {
		return err
	}
	schedule.Roll(lastCall)
	return nil
}
