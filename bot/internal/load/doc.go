// Package load measures the bot as a host runs it: a process of its own, with a
// real database file, playing whole games against the Discord stand-in. It holds
// only tests and benchmarks, which need Linux or macOS.
//
//	go test -run '^$' -bench . ./bot/internal/load                      # speed and memory
//	go test -run '^$' -bench Heap ./bot/internal/load -turns 1000000    # the heap over a long run
//	go test -run '^$' -bench Expert ./bot/internal/load -profile /tmp/p # the bot's CPU profile
//	go test -run '^$' -bench Taps ./bot/internal/load -benchtime 1x     # the tap board, on Linux
//	MINESWEEPER_KILLS=100 go test ./bot/internal/load                   # kill -9 under load
//
// The database goes in TMPDIR, which must be on a disk for a sync to cost anything.
package load
