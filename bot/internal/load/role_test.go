//go:build unix

package load

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"os/signal"
	"runtime"
	"runtime/pprof"
	"sync"
	"syscall"
	"time"

	"github.com/minesweeper/minesweeper/bot"
	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/testing/diskfault"
	"github.com/minesweeper/minesweeper/internal/web"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/storage"
)

// role is a part that this test binary plays as a child process, for what the real binary has no setting for.
type role string

const (
	realBinary role = ""
	// plainBot is package bot where its heap and its profile can be read.
	plainBot    role = "bot"
	slowDiskBot role = "slow-disk"
	// fixedBoard and fixedLine answer everything with one message, through the bot's own connection code.
	fixedBoard role = "fixed-board"
	fixedLine  role = "fixed-line"
	// echoSockets sends WebSocket messages back, at the tap board's address.
	echoSockets role = "echo"
)

const (
	roleVariable    = "MINESWEEPER_LOAD_ROLE"
	profileVariable = "MINESWEEPER_LOAD_PROFILE"
	slowSync        = 5 * time.Millisecond
)

func (r role) act() error {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	go func() {
		defer stop() // the parent has gone
		reportHeapOnRequest()
	}()
	if path := os.Getenv(profileVariable); path != "" {
		file, err := os.Create(path)
		if err != nil {
			return err
		}
		defer file.Close()
		if err := pprof.StartCPUProfile(file); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	config := bot.Config{
		Token: os.Getenv("DISCORD_TOKEN"), APIURL: os.Getenv("DISCORD_API_URL"),
		Log: slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn})),
	}
	if config.APIURL == "" {
		return fmt.Errorf("%s is for the benchmarks' own children", roleVariable)
	}
	database := os.Getenv("MINESWEEPER_DB")
	switch r {
	case echoSockets:
		listener, err := net.Listen("tcp", os.Getenv("MINESWEEPER_WEB_ADDR"))
		if err != nil {
			return err
		}
		go serveEcho(listener)
		fallthrough // its connection to Discord tells the parent that it is ready
	case fixedLine:
		button := discord.Button("again", discord.Blue, "", "Again")
		return answerAlways(ctx, config, discord.Message{Content: "Pressed.", Components: []discord.Component{discord.Row(button)}})
	case fixedBoard:
		board, err := miniBoard()
		if err != nil {
			return err
		}
		return answerAlways(ctx, config, board)
	case slowDiskBot:
		defer diskfault.SlowSync(database, slowSync)()
	}
	return runBot(ctx, config, database)
}

// reportHeapOnRequest answers each line of input, until there is no more.
func reportHeapOnRequest() {
	for requests := bufio.NewScanner(os.Stdin); requests.Scan(); {
		runtime.GC()
		runtime.GC() // a sync.Pool outlasts one collection
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		fmt.Println(memory.HeapAlloc, runtime.NumGoroutine())
	}
}

func runBot(ctx context.Context, config bot.Config, database string) error {
	store, err := storage.Open(database, storage.Options{})
	if err != nil {
		return err
	}
	defer store.Close()
	games := play.New(store, play.Config{Log: config.Log})
	defer games.Close()
	if address := os.Getenv("MINESWEEPER_WEB_ADDR"); address != "" {
		tapBoard, err := web.New(games, web.Config{URL: "http://" + address, Log: config.Log})
		listener, listening := net.Listen("tcp", address)
		if err := errors.Join(err, listening); err != nil {
			return err
		}
		config.TapBoard = tapBoard
		go func() { _ = tapBoard.Serve(ctx, listener) }() // the players would find it gone
	}
	b, err := bot.New(games, store, config)
	if err != nil {
		return err
	}
	return b.Run(ctx)
}

// miniBoard is a button game's message after its first move.
func miniBoard() (discord.Message, error) {
	view, err := engine.ParsePosition("5x5/4\n001..\n001..\n112..\n.....\n.....")
	if err != nil {
		return discord.Message{}, err
	}
	const snowflake = 1 << 60
	now := time.Now()
	game := play.Snapshot{
		ID: snowflake, Settings: match.Settings{Mode: match.Solo, Level: engine.Mini, Spec: view.Spec}, Rules: match.Solo.Rules(),
		Kind: match.NoGuess, State: match.Running, Dealt: true, View: view, Seats: []play.Seat{{Player: 1}}, Began: now,
	}
	return screen.Game{Turn: play.Turn{Snapshot: game}, Words: locale.For(""), Now: now}.Message()
}

func answerAlways(ctx context.Context, config bot.Config, message discord.Message) error {
	client, err := discord.NewClient(config.Token, config.APIURL, config.Log)
	if err != nil {
		return err
	}
	app, err := client.Application(ctx)
	if err != nil {
		return err
	}
	if err := client.RegisterCommands(ctx, app, 0, []discord.Command{{Name: "fixed", Description: "Gives a fixed answer"}}); err != nil {
		return err
	}
	var inHand sync.WaitGroup
	defer inHand.Wait()
	return client.Listen(ctx, discord.Handlers{Interaction: func(i *discord.Interaction) {
		inHand.Go(func() {
			response := discord.Response{Callback: discord.UpdateMessage, Message: message}
			if i.Message == nil {
				response.Callback = discord.NewMessage
			}
			if _, err := client.Answer(context.WithoutCancel(ctx), i, response); err != nil {
				config.Log.Error("respond", "error", err)
			}
		})
	}})
}
