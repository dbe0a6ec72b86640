package web

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/minesweeper/minesweeper/engine/match"
)

const userAgent = "DiscordBot (https://github.com/minesweeper/minesweeper, 1)"

var (
	// errPageLied is a code or an instance that Discord does not know.
	errPageLied    = errors.New("what the page sent is unknown to Discord")
	errRateLimited = errors.New("the bot has been asked by Discord to wait")
	// ErrClientSecret is Discord's refusal of the client secret.
	ErrClientSecret = errors.New("DISCORD_CLIENT_SECRET was refused by Discord")
)

// discordAPI makes the few calls that an Activity's sign-in needs.
type discordAPI struct {
	url, token, secret string

	mu    sync.Mutex
	id    string
	asked time.Time
	// unknown is why id is empty.
	unknown error

	// notBefore is when Discord will next take a request for an access token, in Unix nanoseconds.
	notBefore atomic.Int64
}

// refusal is an answer from Discord other than 200.
type refusal struct {
	path   string
	status int
	// Name is OAuth2's word for the fault.
	Name       string  `json:"error"`
	RetryAfter float64 `json:"retry_after"`
}

func (r refusal) Error() string {
	return fmt.Sprintf("%s: Discord answered %d %s", r.path, r.status, http.StatusText(r.status))
}

func activityOrigin(applicationID string) string {
	return "https://" + applicationID + ".discordsays.com"
}

// applicationID asks Discord until it has answered, but seldom, since any visitor can cause the call.
func (d *discordAPI) applicationID(ctx context.Context) (string, error) {
	const pause = 5 * time.Second
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.id == "" && time.Since(d.asked) > pause {
		var application struct{ ID string }
		d.unknown = d.call(context.WithoutCancel(ctx), "/applications/@me", "Bot "+d.token, nil, &application)
		d.id, d.asked = application.ID, time.Now()
	}
	return d.id, d.unknown
}

// grant asks for an access token.
func (d *discordAPI) grant(ctx context.Context, form url.Values) (string, error) {
	id, err := d.applicationID(ctx)
	if err != nil {
		return "", err
	}
	form.Set("client_id", id)
	form.Set("client_secret", d.secret)
	var granted struct {
		AccessToken string `json:"access_token"`
	}
	const tries = 3
	for range tries {
		if err := d.waitForTurn(ctx); err != nil {
			return "", err
		}
		err := d.call(ctx, "/oauth2/token", "", form, &granted)
		switch refused, _ := errors.AsType[refusal](err); {
		case refused.status == http.StatusTooManyRequests:
			wait := time.Duration(cmp.Or(refused.RetryAfter, 1) * float64(time.Second))
			d.notBefore.Store(time.Now().Add(wait).UnixNano())
		case refused.status == http.StatusUnauthorized, refused.Name == "invalid_client":
			return "", ErrClientSecret
		case refused.status == http.StatusBadRequest:
			return "", errPageLied
		default:
			return granted.AccessToken, err
		}
	}
	return "", errRateLimited
}

// waitForTurn waits out a 429, unless that would take longer than a player can be kept waiting.
func (d *discordAPI) waitForTurn(ctx context.Context) error {
	const longest = 10 * time.Second
	wait := time.Until(time.Unix(0, d.notBefore.Load()))
	if wait > longest {
		return errRateLimited
	}
	select {
	case <-time.After(wait):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// identity is who Discord says that a code belongs to.
type identity struct {
	player            match.Player
	name, accessToken string
}

func (d *discordAPI) identify(ctx context.Context, code string) (identity, error) {
	token, err := d.grant(ctx, url.Values{"grant_type": {"authorization_code"}, "code": {code}})
	if err != nil {
		return identity{}, err
	}
	var authorization struct {
		User struct {
			ID         match.Player `json:"id,string"`
			Username   string       `json:"username"`
			GlobalName string       `json:"global_name"`
		}
	}
	if err := d.call(ctx, "/oauth2/@me", "Bearer "+token, nil, &authorization); err != nil {
		return identity{}, err
	}
	user := authorization.User
	if user.ID == 0 {
		return identity{}, errPageLied // the code was for other scopes
	}
	return identity{user.ID, cmp.Or(user.GlobalName, user.Username), token}, nil
}

// locate gives the place of an Activity's instance, if the player is in it.
func (d *discordAPI) locate(ctx context.Context, instance string, p match.Player) (guild, channel uint64, err error) {
	id, err := d.applicationID(ctx)
	if err != nil {
		return 0, 0, err
	}
	var running struct {
		Users    []string
		Location struct {
			Guild   uint64 `json:"guild_id,string"`
			Channel uint64 `json:"channel_id,string"`
		}
	}
	err = d.call(ctx, "/applications/"+id+"/activity-instances/"+instance, "Bot "+d.token, nil, &running)
	refused, _ := errors.AsType[refusal](err)
	if refused.status == http.StatusNotFound || err == nil && !slices.Contains(running.Users, strconv.FormatUint(uint64(p), 10)) {
		return 0, 0, errPageLied
	}
	return running.Location.Guild, running.Location.Channel, err
}

// call posts a form, or with none gets. Its errors hold no secret, since none travels in a URL.
func (d *discordAPI) call(ctx context.Context, path, authorization string, form url.Values, answer any) error {
	const patience, mostBytes = 5 * time.Second, 1 << 20
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, d.url+"/v10"+path, strings.NewReader(form.Encode()))
	if err != nil {
		return err
	}
	request.Header.Set("User-Agent", userAgent)
	if form != nil {
		request.Method = http.MethodPost
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	} else {
		request.Header.Set("Authorization", authorization)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	body := json.NewDecoder(io.LimitReader(response.Body, mostBytes))
	if response.StatusCode != http.StatusOK {
		refused := refusal{path: path, status: response.StatusCode}
		_ = body.Decode(&refused) // an outage's page is not JSON, and the status says enough
		return refused
	}
	if err := body.Decode(answer); err != nil {
		return fmt.Errorf("%s: read Discord's answer: %w", path, err)
	}
	return nil
}
