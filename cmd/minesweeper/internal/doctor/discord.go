package doctor

import (
	"context"
	"fmt"
	"io"
	"log/slog"

	"github.com/minesweeper/minesweeper/bot"
)

var verdicts = map[bot.Status]Verdict{bot.StatusOK: OK, bot.StatusWarning: Warning, bot.StatusFailure: Failure}

// Discord checks the application's set-up there. Unless channel is zero, it also
// posts sample screens in that channel, and deletes them. It announces that slow part on out.
func Discord(channel uint64, out io.Writer) Check {
	return func(ctx context.Context, s Setup) (findings []Finding) {
		options := bot.DiagnoseOptions{Channel: channel, Activity: s.ClientSecret != "", TapBoardURL: s.WebURL, Posting: func(samples int) {
			fmt.Fprintf(out, "Posting and deleting %d sample screens. Discord allows about one a second.\n", samples)
		}}
		config := bot.Config{Token: s.Token, APIURL: s.APIURL, GuildID: s.GuildID, Log: slog.New(slog.DiscardHandler)}
		for _, f := range bot.Diagnose(ctx, config, options) {
			text := f.Detail
			if f.Fix != "" {
				text += "; " + f.Fix
			}
			findings = append(findings, Finding{verdicts[f.Status], f.Name, text})
		}
		return findings
	}
}
