package bot

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/render"
)

const screensCheck = "screens"

// samplePatience bounds the posting and deleting of one sample.
const samplePatience = 30 * time.Second

// screens posts the samples in a channel, and reports those that Discord refused.
// Each is deleted before the next is posted, so that an interruption leaves none behind.
func (d diagnosis) screens(ctx context.Context, options DiagnoseOptions) []Finding {
	samples, err := sampleScreens(ctx, d.app, d.uploadedArt(ctx), options.TapBoardURL)
	if err != nil {
		return []Finding{{screensCheck, StatusFailure, "could not be drawn: " + err.Error(), "report this as a bug"}}
	}
	if options.Posting != nil {
		options.Posting(len(samples))
	}
	var findings []Finding
	var needFiles []string
	for _, sample := range samples {
		if ctx.Err() != nil {
			return append(findings, Finding{screensCheck, StatusWarning, "were not all tried: " + ctx.Err().Error(), "run this again"})
		}
		posting, deleting := d.postAndDelete(ctx, discord.ID(options.Channel), sample.Message)
		switch fix := channelFix(posting); {
		case deleting != nil:
			findings = append(findings, Finding{screensCheck, StatusWarning, sample.Name + " was posted, but not deleted: " + deleting.Error(), "delete it by hand"})
		case posting == nil:
		case discord.IsMissingPermission(posting) && sample.Message.File != nil:
			needFiles = append(needFiles, sample.Name)
		case fix != "":
			return append(findings, Finding{screensCheck, StatusWarning, "could not be posted: " + posting.Error(), fix})
		case discord.IsRejected(posting) && discord.IsSurelyRefused(posting):
			findings = append(findings, Finding{screensCheck, StatusFailure, "Discord refused " + sample.Name + ": " + posting.Error(), refusalFix(sample.Name)})
		default:
			return append(findings, Finding{
				screensCheck, StatusWarning, "were not all tried, since " + sample.Name + " got no clear answer: " + posting.Error(),
				"delete it by hand if it shows, and run this again",
			})
		}
	}
	if needFiles != nil {
		findings = append(findings, Finding{
			screensCheck, StatusWarning, "with a picture could not be posted: " + strings.Join(needFiles, ", "), "give the bot Attach Files in that channel",
		})
	}
	if findings == nil {
		return []Finding{{Name: screensCheck, Detail: fmt.Sprintf("Discord took all %d, and they were deleted again", len(samples))}}
	}
	return findings
}

// postAndDelete finishes even if ctx ends meanwhile.
func (d diagnosis) postAndDelete(ctx context.Context, channel discord.ID, m discord.Message) (posting, deleting error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), samplePatience)
	defer cancel()
	m.Ping, m.PingRole = 0, 0
	id, err := d.client.Send(ctx, channel, m)
	if err != nil {
		return err, nil
	}
	if err := d.client.Delete(ctx, channel, id); !discord.IsGone(err) {
		return nil, err
	}
	return nil, nil
}

// channelFix gives the fix for a failure that any message would meet, and nothing for any other.
func channelFix(err error) string {
	switch {
	case discord.IsUnknownChannel(err):
		return "give the ID of a text channel: switch on Developer Mode in Discord's settings, then choose Copy Channel ID"
	case discord.IsNoAccess(err):
		return "add the bot to that server, and give it View Channel there"
	case discord.IsMissingPermission(err):
		return "give the bot Send Messages there, or Send Messages in Threads if it is a thread"
	case discord.IsThreadLocked(err):
		return "unlock the thread, or choose another channel"
	}
	return ""
}

// refusalFix gives the fix for a sample that Discord turned down for what it holds.
func refusalFix(sample string) string {
	if sample == ownLinkSample {
		return "if the server's AutoMod is not the cause, give MINESWEEPER_WEB_URL an IP address or a name with a dot"
	}
	return "if the server's AutoMod or upload rules are not the cause, report this line as a bug"
}

// uploadedArt gives our emoji if the bot has uploaded them all, so that the samples look as its boards do.
func (d diagnosis) uploadedArt(ctx context.Context) render.EmojiSet {
	ctx, cancel := context.WithTimeout(ctx, samplePatience)
	defer cancel()
	uploaded, _ := d.client.Emoji(ctx, d.app) // without them the samples use Unicode's, as the bot would
	ids := map[string]string{}
	for _, emoji := range uploaded {
		ids[emoji.Name] = emoji.ID.String()
	}
	return render.NewEmojiSet(ids)
}
