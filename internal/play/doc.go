// Package play is the game service. It locks, loads, deals, plays and saves, and
// tells those who watch. It knows nothing of Discord or of drawing: a front end
// says who asks, and gets a Snapshot, which cannot hold a hidden mine.
//
// Start reading at Service.change, which every change to a game goes through.
//
// # Where things are
//
//	To                        Call                                     In
//	start a board             Start, Again, Harder, Restart            start.go, room.go
//	start another mode        Daily, Puzzle, Drill, StartLesson        daily.go, puzzle.go, learn.go
//	duel                      Challenge, Accept, PlayBot, Claim        duel.go
//	race                      OpenRace, JoinRace, PlayRace, Race       race.go, race_standings.go
//	play                      Move, Hint, Odds, Undo, Resign           moves.go, aids.go, resign.go
//	find a player's game      Meant, Games, Attend                     current.go
//	show it                   Game, ShowInPlace, ShowAnew, Watch       show.go, watch.go
//	learn who may do what     Snapshot.Actions, StartsInPrivate        actions.go, privacy.go
//	look back                 Review, Replay, History                  review.go, replay.go, history.go
//	solve another board       Solve, TryCell, ReadPicture, ReadText    solve.go, solve_contest.go
//	read or erase a player    Profile, Career, Forget                  profile.go
//	rank                      Leaderboard, Rating, Strike, Lift        tables.go, tables_strike.go
//	run a server's channel    Server, ClaimPost, Bulletin              server.go, server_post.go, server_bulletin.go, warmup.go
//	hold its weekly cup       ClaimCup, LatestCup, Champion            server_cup.go
//	do work when it is due    Work, Every, Now                         jobs.go, clock.go
//
// The refusals that these return are in errors.go.
package play
