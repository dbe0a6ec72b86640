package bot

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim/simtest"
	"github.com/minesweeper/minesweeper/render"
)

// clinic is a sound application, for a test to spoil and then diagnose.
type clinic struct {
	*simtest.Discord
	t       *testing.T
	server  *discordsim.Place
	config  Config
	options DiagnoseOptions
}

var soundPortal = discordsim.Portal{PrivacyURL: "https://example.com/privacy", Activities: true}

func newClinic(t *testing.T, options discordsim.Options) *clinic {
	t.Helper()
	options.Portal = soundPortal
	d := simtest.New(t, options)
	return &clinic{d, t, d.NewServer(), Config{Token: d.Token(), APIURL: d.APIURL()}, DiagnoseOptions{Activity: true, TapBoardURL: "http://127.0.0.1:8080"}}
}

func (c *clinic) register(guild discordsim.ID) {
	c.t.Helper()
	client, err := discord.NewClient(c.Token(), c.APIURL(), nil)
	if err == nil {
		app := discord.Application{ID: discord.ID(c.Bot().ID), GuildInstall: true}
		err = client.RegisterCommands(c.t.Context(), app, discord.ID(guild), []discord.Command{{Name: "open", Description: "Open"}})
	}
	if err != nil {
		c.t.Fatal(err)
	}
}

// wantOnly wants one finding that is not OK, with these words in it, and an empty channel.
func (c *clinic) wantOnly(ctx context.Context, status Status, words string) {
	c.t.Helper()
	faults := slices.DeleteFunc(Diagnose(ctx, c.config, c.options), func(f Finding) bool { return f.Status == StatusOK })
	if len(faults) != 1 || faults[0].Status != status || faults[0].Fix == "" || !strings.Contains(faults[0].Detail+" "+faults[0].Fix, words) {
		c.t.Errorf("found %+v, want one of status %d with %q", faults, status, words)
	}
	if left := c.Messages(c.Bot(), c.server); len(left) > 0 {
		c.t.Errorf("left %v behind", left)
	}
}

func TestDiagnoseFindsASoundApplicationSoundAndChangesNothing(t *testing.T) {
	t.Parallel()
	c := newClinic(t, discordsim.Options{})
	var names []string
	for _, finding := range Diagnose(t.Context(), c.config, c.options) {
		if names = append(names, finding.Name); finding.Status != StatusOK || finding.Fix != "" {
			t.Errorf("found %+v", finding)
		}
	}
	if want := []string{"token", "install types", "endpoint URL", "commands", "privacy policy", "clock", "Activities"}; !slices.Equal(names, want) {
		t.Errorf("checked %q, want %q", names, want)
	}
	for _, request := range c.Requests() {
		if !strings.HasPrefix(string(request.Route), "GET ") || c.Gateway().Identifies > 0 {
			t.Errorf("it called %s, and identified %d times", request.Route, c.Gateway().Identifies)
		}
	}
}

func TestDiagnoseNamesEachFaultAndItsFix(t *testing.T) {
	t.Parallel()
	for _, fault := range []struct {
		words   string
		status  Status
		options discordsim.Options
		spoil   func(*clinic)
	}{
		{words: "Bot page", status: StatusFailure, spoil: func(c *clinic) { c.config.Token = "wrong"; c.Tolerate(discordsim.Unauthorized) }},
		{words: "DISCORD_API_URL", status: StatusFailure, spoil: func(c *clinic) { c.config.APIURL += "/wrong"; c.Tolerate(discordsim.NotFound) }},
		{words: "User Install", status: StatusWarning, options: discordsim.Options{NoUserInstall: true}, spoil: func(*clinic) {}},
		{words: "https://example.com/hook", status: StatusFailure, spoil: func(c *clinic) {
			portal := soundPortal
			portal.EndpointURL = "https://example.com/hook"
			c.SetPortal(portal)
		}},
		{words: "Default Install Settings", status: StatusWarning, spoil: func(c *clinic) {
			portal := soundPortal
			portal.AddAppOmitsBot = true
			c.SetPortal(portal)
		}},
		{words: "Code Grant", status: StatusFailure, spoil: func(c *clinic) {
			portal := soundPortal
			portal.RequiresCodeGrant = true
			c.SetPortal(portal)
		}},
		{words: "Privacy Policy URL", status: StatusWarning, spoil: func(c *clinic) { c.SetPortal(discordsim.Portal{Activities: true}) }},
		{words: "switched off", status: StatusWarning, spoil: func(c *clinic) { c.SetPortal(discordsim.Portal{PrivacyURL: soundPortal.PrivacyURL}) }},
		{words: "behind Discord's", status: StatusWarning, spoil: func(c *clinic) { c.Advance(time.Hour) }},
		{words: "ahead of Discord's", status: StatusWarning, options: discordsim.Options{StillAt: time.Now().Add(-time.Hour)}, spoil: func(*clinic) {}},
		{words: "a set of its own", status: StatusWarning, spoil: func(c *clinic) { c.register(c.NewServer().GuildID) }},
		{words: "shows each twice", status: StatusWarning, spoil: func(c *clinic) { c.register(0); c.config.GuildID = uint64(c.server.GuildID) }},
		{words: "not in server 7", status: StatusFailure, spoil: func(c *clinic) { c.config.GuildID = 7; c.Tolerate(discordsim.MissingAccess) }},
	} {
		t.Run(fault.words, func(t *testing.T) {
			c := newClinic(t, fault.options)
			fault.spoil(c)
			c.wantOnly(t.Context(), fault.status, fault.words)
		})
	}
}

func TestDiagnosePostsEverySampleAndDeletesIt(t *testing.T) {
	t.Parallel()
	c := newClinic(t, discordsim.Options{})
	c.options.Channel = uint64(c.server.ID)
	announced := 0
	c.options.Posting = func(samples int) { announced = samples }
	findings := Diagnose(t.Context(), c.config, c.options)
	samples, err := sampleScreens(t.Context(), discord.Application{}, render.EmojiSet{}, c.options.TapBoardURL)
	posts := slices.DeleteFunc(c.Requests(), func(r discordsim.Request) bool {
		return r.Route != discordsim.PostInChannel || r.Status != http.StatusOK
	})
	if last := findings[len(findings)-1]; err != nil || last.Name != "screens" || last.Status != StatusOK || len(posts) != len(samples) {
		t.Errorf("%d posts of %d samples gave %+v, %v", len(posts), len(samples), last, err)
	}
	if announced != len(posts) {
		t.Errorf("%d samples were announced, and %d posted", announced, len(posts))
	}
	if left := c.Messages(c.Bot(), c.server); len(left) > 0 {
		t.Errorf("left %v behind", left)
	}
}

func TestDiagnoseSaysWhyScreensWereNotPosted(t *testing.T) {
	t.Parallel()
	for _, fault := range []struct {
		words  string
		status Status
		spoil  func(c *clinic, interrupt func())
	}{
		{"View Channel", StatusWarning, func(c *clinic, _ func()) { c.Deny(c.server, discordsim.ViewChannel) }},
		{"Send Messages", StatusWarning, func(c *clinic, _ func()) { c.Deny(c.server, discordsim.SendMessages) }},
		{"Attach Files", StatusWarning, func(c *clinic, _ func()) { c.Deny(c.server, discordsim.AttachFiles) }},
		{"Copy Channel ID", StatusWarning, func(c *clinic, _ func()) { c.DeleteChannel(c.server) }},
		{"refused the help", StatusFailure, func(c *clinic, _ func()) {
			c.FailNext(discordsim.PostInChannel, discordsim.Fault{Reject: discordsim.BlockedByAutoMod})
		}},
		{"not all tried", StatusWarning, func(c *clinic, interrupt func()) {
			c.Intercept(func(r discordsim.Request) discordsim.Fault {
				if r.Route == discordsim.PostInChannel {
					interrupt()
				}
				return discordsim.Fault{}
			})
		}},
	} {
		t.Run(fault.words, func(t *testing.T) {
			t.Parallel()
			c := newClinic(t, discordsim.Options{})
			c.options.Channel = uint64(c.server.ID)
			ctx, interrupt := context.WithCancel(t.Context())
			defer interrupt()
			fault.spoil(c, interrupt)
			c.wantOnly(ctx, fault.status, fault.words)
		})
	}
}
