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
	"time"

	"github.com/minesweeper/minesweeper/engine/match"
)

const userAgent = "DiscordBot (https://github.com/minesweeper/minesweeper, 1)"

var (
	// errPageLied is a code or an instance that Discord does not know.
	errPageLied = errors.New("what the page sent is unknown to Discord")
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
		_, d.unknown = d.call(context.WithoutCancel(ctx), "/applications/@me", "Bot "+d.token, nil, &application)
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
	switch status, err := d.call(ctx, "/oauth2/token", "", form, &granted); status {
	case http.StatusUnauthorized:
		return "", ErrClientSecret
	case http.StatusBadRequest:
		return "", errPageLied
	default:
		return granted.AccessToken, err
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
	if _, err := d.call(ctx, "/oauth2/@me", "Bearer "+token, nil, &authorization); err != nil {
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
	status, err := d.call(ctx, "/applications/"+id+"/activity-instances/"+instance, "Bot "+d.token, nil, &running)
	if status == http.StatusNotFound || err == nil && !slices.Contains(running.Users, strconv.FormatUint(uint64(p), 10)) {
		return 0, 0, errPageLied
	}
	return running.Location.Guild, running.Location.Channel, err
}

// call posts a form, or with none gets. Its errors hold no secret, since none travels in a URL.
func (d *discordAPI) call(ctx context.Context, path, authorization string, form url.Values, answer any) (status int, err error) {
	const patience, mostBytes = 5 * time.Second, 1 << 20
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, d.url+"/v10"+path, strings.NewReader(form.Encode()))
	if err != nil {
		return 0, err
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
		return 0, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return response.StatusCode, fmt.Errorf("%s: Discord answered %s", path, response.Status)
	}
	if err := json.NewDecoder(io.LimitReader(response.Body, mostBytes)).Decode(answer); err != nil {
		return response.StatusCode, fmt.Errorf("%s: read Discord's answer: %w", path, err)
	}
	return response.StatusCode, nil
}
