package doctor

import (
	"context"
	"log/slog"
	"time"

	"github.com/minesweeper/minesweeper/bot"
)

var verdicts = map[bot.Status]Verdict{bot.StatusOK: OK, bot.StatusWarning: Warning, bot.StatusFailure: Failure}

// Discord checks the application's set-up there. Unless channel is zero, it also
// posts sample screens in that channel, and deletes them.
func Discord(channel uint64) Check {
	return func(ctx context.Context, s Setup) (findings []Finding) {
		ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
		defer cancel()
		config := bot.Config{Token: s.Token, APIURL: s.APIURL, GuildID: s.GuildID, Log: slog.New(slog.DiscardHandler)}
		for _, f := range bot.Diagnose(ctx, config, bot.DiagnoseOptions{Channel: channel, Activity: s.ClientSecret != ""}) {
			text := f.Detail
			if f.Fix != "" {
				text += "; " + f.Fix
			}
			findings = append(findings, Finding{verdicts[f.Status], f.Name, text})
		}
		return findings
	}
}
