package discordsim_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	. "github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

// launch has Alice open the Activity from a button.
func (s *script) launch() Activity {
	s.t.Helper()
	s.SetPortal(Portal{Activities: true})
	press := s.do(s.alice, s.server, Click(s.board(0), "Go"))
	s.ok(s.request(press.callbackLine(), `{"type":12}`))
	return press.Reply().Activity
}

func (s *script) frame(target string, options FrameOptions) *Frame {
	s.t.Helper()
	frame, err := s.OpenFrame(s.launch(), target, options)
	if err != nil {
		s.t.Fatal(err)
	}
	return frame
}

// withHeader sends a request with one header replaced.
func (s *script) withHeader(request *http.Request, name, value string) answer {
	s.t.Helper()
	request.Header.Set(name, value)
	a, err := s.try(request)
	if err != nil {
		s.t.Fatal(err)
	}
	return a
}

func (s *script) exchange(code, secret string) answer {
	form := fmt.Sprintf("grant_type=authorization_code&client_id=%s&client_secret=%s&code=%s", s.Bot().ID, secret, code)
	return s.withHeader(s.build(string(ExchangeCode), form), "Content-Type", "application/x-www-form-urlencoded")
}

func (s *script) accessToken(code string) string {
	s.t.Helper()
	return parse[map[string]any](s.t, s.ok(s.exchange(code, s.ClientSecret())).body)["access_token"].(string)
}

func wantIn(t *testing.T, got []byte, want string) {
	t.Helper()
	if !strings.Contains(string(got), want) {
		t.Errorf("%s is not in %s", want, got)
	}
}

func TestACodeIsTradedOnceAndOnlyByForm(t *testing.T) {
	s := newSim(t, Options{})
	code, stale := s.AuthorizationCode(s.alice), s.AuthorizationCode(s.alice)
	token := s.accessToken(code)
	whose := func(authorization string) answer {
		return s.withHeader(s.build(string(GetAuthorization), ""), "Authorization", authorization)
	}
	wantIn(t, whose("Bearer "+token).body, fmt.Sprintf(`"user":{"id":"%s"`, s.alice.ID))
	wantIn(t, s.exchange(code, s.ClientSecret()).body, "invalid_grant")
	s.Advance(8 * 24 * time.Hour)
	wantIn(t, s.exchange(stale, s.ClientSecret()).body, "invalid_grant")
	wantIn(t, whose("Bearer "+token).body, "401")
	s.violations()
	wantIn(t, s.exchange(s.AuthorizationCode(s.alice), "wrong").body, "invalid_client")
	wantIn(t, s.request(string(ExchangeCode), `{"grant_type":"authorization_code"}`).body, "invalid_request")
	wantIn(t, whose("Bot "+s.Token()).body, "401")
	s.violations(BadRequest, BadRequest, Unauthorized)
}

func TestAnInstanceLastsUntilItsLastUserLeaves(t *testing.T) {
	s := newScript(t, Options{})
	s.refused(s.request(s.play().callbackLine(), `{"type":12}`), InvalidBody)
	alices, bob := s.launch(), s.NewUser("Bob")
	bobs, err := s.Do(bob, s.server, Launch())
	if err != nil {
		t.Fatal(err)
	}
	get := fmt.Sprintf("GET /applications/%s/activity-instances/%s", s.Bot().ID, alices.Instance)
	wantIn(t, s.request(get, "").body, fmt.Sprintf(`"channel_id":"%s","guild_id":"%s"},"users":["%s","%s"]`, s.server.ID, s.server.GuildID, s.alice.ID, bob.ID))
	s.Leave(alices)
	s.ok(s.request(get, ""))
	s.Leave(bobs.Reply().Activity)
	wantIn(t, s.request(get, "").body, "404")
}

// framedPage is a page's side of the frame protocol, by hand.
type framedPage struct {
	*Frame
	clientID ID
	calls    int
}

func (p *framedPage) handshake(change ...string) []byte {
	hello := fmt.Sprintf(`[0,{"v":1,"encoding":"json","client_id":"%s","frame_id":%q}]`, p.clientID, p.Query().Get("frame_id"))
	return p.Post(json.RawMessage(strings.NewReplacer(change...).Replace(hello)))
}

func (p *framedPage) call(command, args string) []byte {
	p.calls++
	return p.Post(fmt.Appendf(nil, `[1,{"nonce":"%d","cmd":%q,"args":%s}]`, p.calls, command, args))
}

func (p *framedPage) authorize() []byte {
	return p.call("AUTHORIZE", fmt.Sprintf(`{"client_id":"%s","response_type":"code","prompt":"none","scope":["identify"]}`, p.clientID))
}

const nowhere = "http://127.0.0.1:1"

func TestAPageSignsInThroughItsFrame(t *testing.T) {
	s := newScript(t, Options{})
	s.alice.Locale = "zh-CN"
	page := framedPage{Frame: s.frame(nowhere, FrameOptions{}), clientID: s.Bot().ID}
	wantIn(t, page.handshake(), `"evt":"READY"`)
	code := parse[struct{ Data struct{ Code string } }](t, parse[[]json.RawMessage](t, page.authorize())[1]).Data.Code
	wantIn(t, page.call("AUTHENTICATE", fmt.Sprintf(`{"access_token":%q}`, s.accessToken(code))), `"global_name":"Alice"`)
	wantIn(t, page.call("USER_SETTINGS_GET_LOCALE", "null"), `"evt":null,"nonce":"3","data":{"locale":"zh-CN"}`)
	want := FrameMessage{1, `{"args":{"access_token":"<access_token>"},"cmd":"AUTHENTICATE","nonce":"<nonce>"}`}
	if got := page.Received(); len(got) != 4 || got[2] != want || !page.SignedIn() {
		t.Errorf("received %v", got)
	}
	declining := framedPage{Frame: s.frame(nowhere, FrameOptions{Declines: true}), clientID: s.Bot().ID}
	declining.handshake()
	wantIn(t, declining.authorize(), `"code":5000`)
	s.violations()
}

func TestAFrameRefusesBreachesOfItsProtocol(t *testing.T) {
	s := newScript(t, Options{})
	page := framedPage{Frame: s.frame(nowhere, FrameOptions{}), clientID: s.Bot().ID}
	wantIn(t, page.authorize(), `[2,{"code":1003`)
	wantIn(t, page.Post([]byte(`{"cmd":"AUTHORIZE"}`)), `[2,{"code":1003`)
	wantIn(t, page.handshake(`"v":1`, `"v":2`), `[2,{"code":4004`)
	wantIn(t, page.handshake(`"json"`, `"etf"`), `[2,{"code":4005`)
	wantIn(t, page.handshake(`"client_id":"`, `"client_id":"1`), `[2,{"code":4000`)
	wantIn(t, page.handshake(`"frame_id":"`, `"frame_id":"1`), `[2,{"code":1003`)
	page.handshake()
	wantIn(t, page.call("USER_SETTINGS_GET_LOCALE", "null"), `"code":4006`)
	wantIn(t, page.call("AUTHENTICATE", fmt.Sprintf(`{"access_token":%q}`, s.accessToken(s.AuthorizationCode(s.NewUser("Bob"))))), `"code":4009`)
	wantIn(t, page.call("DANCE", "{}"), `"code":4002`)
	page.calls--
	wantIn(t, page.authorize(), `"code":4000`)
	if n := len(s.Violations()); n != 10 || page.SignedIn() {
		t.Errorf("10 breaches made %d violations", n)
	}
}

func TestTheProxyShowsTheServerWhatDiscordWould(t *testing.T) {
	s := newScript(t, Options{})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", r.Header.Get("Policy"))
		fmt.Fprint(w, r.URL.Path, " ", r.Header.Get("Origin"))
	}))
	defer server.Close()
	frame := s.frame(server.URL+"/board/", FrameOptions{MobileVersion: "250.0"})
	origin := strings.TrimSuffix(frame.URL(), "/.discord/")
	get := func(address, policy string) answer {
		request, _ := http.NewRequest(http.MethodGet, address, nil)
		request.Header.Set("Origin", origin)
		return s.withHeader(request, "Policy", policy)
	}
	wantIn(t, get(frame.URL(), "").body, "mobile_app_version=250.0&amp;platform=mobile")
	wantIn(t, get(origin+"/.proxy/socket", "").body, "/board/socket "+s.ActivityOrigin())
	for policy, want := range map[string]string{
		"frame-ancestors https://discord.com":               "frame-ancestors 'none'", // on a phone
		"img-src 'self'; frame-ancestors 'self'":            "img-src 'self';frame-ancestors 'none'",
		"connect-src ws" + s.ActivityOrigin()[len("http"):]: "connect-src ws" + origin[len("http"):],
	} {
		if got := get(origin, policy).header.Get("Content-Security-Policy"); got != want {
			t.Errorf("%q became %q, want %q", policy, got, want)
		}
	}
	if _, err := s.OpenFrame(s.launch(), "no address", FrameOptions{}); err == nil {
		t.Error("a frame took a target that is not on loopback")
	}
}

func TestAWebSocketPassesTheProxyUntilTheFrameCloses(t *testing.T) {
	s := newScript(t, Options{})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if socket, err := new(websocket.Upgrader).Upgrade(w, r, nil); err == nil {
			defer socket.Close()
			_ = socket.WriteJSON(frame{Op: 1}) // The reader below notices a failure.
			_, _, _ = socket.ReadMessage()
		}
	}))
	defer server.Close()
	opened := s.frame(server.URL, FrameOptions{})
	socket, response, err := new(websocket.Dialer).Dial(strings.NewReplacer("http", "ws", ".discord/", "socket").Replace(opened.URL()), nil)
	if err != nil {
		t.Fatal(err)
	}
	response.Body.Close()
	defer socket.Close()
	s.expectOp(socket, 1)
	opened.Close()
	if _, err := read(socket); !websocket.IsCloseError(err, websocket.CloseAbnormalClosure) {
		t.Errorf("after the frame closed, reading gave %v", err)
	}
}
