package discord

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

func TestOnlyEnabledInstallTypesAreRegistered(t *testing.T) {
	t.Parallel()
	for _, userInstalls := range []bool{true, false} {
		r := newRig(t, discordsim.Options{NoUserInstall: !userInstalls})
		r.must(r.register(0))
		for place, want := range map[*discordsim.Place]bool{
			r.alice.Place:                  true,
			r.sim.DM(r.alice.User):         true,
			r.sim.NewServerWithoutBot():    userInstalls,
			r.sim.NewGroupDM(r.alice.User): userInstalls,
		} {
			if got := len(r.sim.Commands(r.alice.User, place)) == 1; got != want {
				t.Errorf("with user installs %v, the command is offered in a place of kind %v: %v", userInstalls, place.Kind, got)
			}
		}
		app, err := r.Application(t.Context())
		r.must(err)
		link := "https://discord.com/oauth2/authorize?client_id=" + r.sim.Bot().ID.String() + "&scope=applications.commands"
		want := []string{link + "+bot&permissions=274877942784&integration_type=0"}
		if userInstalls {
			want = append(want, link+"&integration_type=1")
		}
		if got := app.InstallLinks(); !slices.Equal(got, want) {
			t.Errorf("got links %q, want %q", got, want)
		}
	}
}

func TestInstallTypesAreReadFromThePortal(t *testing.T) {
	t.Parallel()
	for answer, want := range map[string]Application{
		`{"id":"7"}`: {ID: 7, GuildInstall: true},
		`{"id":"7","integration_types_config":{"1":{"oauth2_install_params":{"scopes":[]}}}}`: {ID: 7, UserInstall: true},
	} {
		portal := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(answer)) }))
		got, err := newProbe(t, "bot-secret", portal.URL).Application(t.Context())
		portal.Close()
		if installs, _ := got.reach(); !reflect.DeepEqual(got, want) || err != nil || len(installs) != 1 || len(got.InstallLinks()) != 1 {
			t.Errorf("%s: got %+v with installs %v, %v", answer, got, installs, err)
		}
	}
}

func TestCommandsForOneServer(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordsim.Options{})
	r.must(r.register(ID(r.alice.Place.GuildID)))
	if here, elsewhere := r.sim.Commands(r.alice.User, r.alice.Place), r.sim.Commands(r.alice.User, r.sim.NewServer()); len(here) != 1 || len(elsewhere) != 0 {
		t.Errorf("%d commands here, and %d elsewhere", len(here), len(elsewhere))
	}
	r.sim.Tolerate(discordsim.MissingAccess)
	r.wantError(r.register(ID(r.sim.NewServerWithoutBot().GuildID)), "add the bot to that server first: https://")
}

func TestTheStartOutlastsAnOutage(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordsim.Options{})
	r.timing.requestWindow = 50 * time.Millisecond
	outage := slices.Repeat([]discordsim.Fault{unavailable}, mostTries+1)
	r.sim.FailNext(discordsim.GetApplication, outage...)
	r.sim.FailNext(discordsim.GetGatewayBot, outage...)
	// Discord holds back a bot that registers its commands again within a minute.
	r.sim.FailNext(discordsim.PutCommands, rateLimit(2*r.timing.requestWindow))
	r.connect()
	if times := r.arrivals(discordsim.PutCommands, 2); times[1].Sub(times[0]) < 2*r.timing.requestWindow {
		t.Errorf("it came back after %v", times[1].Sub(times[0]))
	}
	if n := len(r.journal.saying("waiting for Discord")); n < 3 {
		t.Errorf("3 outages drew %d warnings", n)
	}
}

func TestTheStartEndsOnAWrongTokenOrAddress(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordsim.Options{})
	r.sim.Tolerate(discordsim.Unauthorized, discordsim.NotFound)
	wrong := newProbe(t, "wrong-secret", r.sim.APIURL())
	_, err := wrong.Application(t.Context())
	wrong.wantError(err, "the bot token was refused")
	wrong.wantError(wrong.Listen(t.Context(), Handlers{}), "the bot token was refused")
	r.arrivals(discordsim.GetApplication, 1)

	_, err = newProbe(t, r.sim.Token(), strings.TrimSuffix(r.sim.APIURL(), "/api")).Application(t.Context())
	r.wantError(err, "reach Discord: HTTP 404")

	// The address is ours, but its certificate is nobody's.
	stranger := httptest.NewUnstartedServer(http.NotFoundHandler())
	stranger.Config.ErrorLog = slog.NewLogLogger(slog.DiscardHandler, slog.LevelError)
	stranger.StartTLS()
	defer stranger.Close()
	_, err = newProbe(t, r.sim.Token(), stranger.URL).Application(t.Context())
	r.wantError(err, "certificate")
}

func TestAddressesAndTokensAsHostsGiveThem(t *testing.T) {
	t.Parallel()
	for _, address := range []string{"http://127.0.0.1/api", "http://127.0.0.1/api/", "http://127.0.0.1/api/v9", "http://127.0.0.1/api/v10/"} {
		if c, err := NewClient("secret", address, nil); err != nil || c.base != "http://127.0.0.1/api/v10" {
			t.Errorf("%s: got %+v, %v", address, c, err)
		}
	}
	for _, bad := range [][2]string{{"", "http://127.0.0.1"}, {"a secret", "http://127.0.0.1"}, {"secret", "127.0.0.1/secret"}, {"secret", "http://127.0.0.1?secret"}} {
		if _, err := NewClient(bad[0], bad[1], nil); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("%q: got %v", bad, err)
		}
	}
}

func TestTheEntryPointSurvivesRegistrationAndClearing(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordsim.Options{Portal: discordsim.Portal{Activities: true}})
	app, err := r.Application(t.Context())
	r.must(err)
	r.must(r.SetLaunchHandler(t.Context(), app, BotLaunches))
	launch, guild := r.sim.Registered(0)[0], ID(r.alice.Place.GuildID)
	r.must(r.register(0))
	r.must(r.register(guild))
	if offered := r.sim.Commands(r.alice.User, r.alice.Place); len(offered) != 2 {
		t.Errorf("both sets together offer %d commands", len(offered))
	}
	if listed, err := r.Commands(t.Context(), app, guild); err != nil || len(listed) != 1 || listed[0].Name != "open" || listed[0].Type != SlashCommand {
		t.Errorf("the server's set is %+v, %v", listed, err)
	}
	r.must(r.ClearCommands(t.Context(), app, guild))
	r.must(r.ClearCommands(t.Context(), app, 0))
	if left := r.sim.Registered(0); !app.Activities || launch.Handler != 1 || !reflect.DeepEqual(left, []discordsim.Command{launch}) {
		t.Errorf("left %+v, want %+v", left, launch)
	}
	if offered := r.sim.Commands(r.alice.User, r.alice.Place); len(offered) != 0 {
		t.Errorf("%d commands are left", len(offered))
	}
	r.sim.Tolerate(discordsim.MissingAccess)
	r.must(r.ClearCommands(t.Context(), app, ID(r.sim.NewServerWithoutBot().GuildID)))
}

func TestLinksAndOwnersAreReadFromThePortal(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordsim.Options{})
	admin := r.sim.NewUser("Admin")
	portal := discordsim.Portal{EndpointURL: "https://example.com/i", PrivacyURL: "https://example.com/p", TermsURL: "https://example.com/t", Owner: r.alice.User}
	want := Application{
		ID: ID(r.sim.Bot().ID), GuildInstall: true, UserInstall: true, Owners: []ID{ID(r.alice.ID)},
		EndpointURL: portal.EndpointURL, PrivacyURL: portal.PrivacyURL, TermsURL: portal.TermsURL,
	}
	for range 2 {
		r.sim.SetPortal(portal)
		if got, err := r.Application(t.Context()); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, %v; want %+v", got, err, want)
		}
		portal.Team = []discordsim.TeamMember{
			{User: admin, Role: "admin"}, {User: r.sim.NewUser("Reader"), Role: "read_only"}, {User: r.sim.NewUser("Invited"), Role: "admin", Invited: true},
		}
		want.Owners = append(want.Owners, ID(admin.ID))
	}
}
