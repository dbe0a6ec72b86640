package discordsim_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"go.uber.org/goleak"

	. "github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const directMessages = 1 << 12

const commands = `[{"name":"play","description":"Play","contexts":[0,1,2],"integration_types":[0,1],"options":[
	{"type":3,"name":"cells","description":"Cells"},
	{"type":3,"name":"level","description":"Level","choices":[{"name":"Mini","name_localizations":{"zh-CN":"迷你"},"value":"mini"}]},
	{"type":4,"name":"rows","description":"Rows","min_value":2,"max_value":24},
	{"type":5,"name":"coop","description":"Co-op"},
	{"type":6,"name":"rival","description":"Rival"}]}]`

// script is a bot that the test drives by hand, one frame and one request at a time.
type script struct {
	*Sim
	t      *testing.T
	client *http.Client
	socket *websocket.Conn
	alice  User
	server *Place
}

// newSim gives a script that has not connected.
func newSim(t *testing.T, options Options) *script {
	t.Helper()
	sim, err := Start(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(sim.Close)
	return attach(t, sim)
}

func attach(t *testing.T, sim *Sim) *script {
	client := &http.Client{Transport: &http.Transport{}}
	t.Cleanup(client.CloseIdleConnections)
	return &script{Sim: sim, t: t, client: client, alice: sim.NewUser("Alice"), server: sim.NewServer()}
}

// newScript gives a script that is connected and has registered /play.
func newScript(t *testing.T, options Options) *script {
	t.Helper()
	s := newSim(t, options)
	s.join()
	return s
}

func (s *script) join() {
	s.t.Helper()
	s.ok(s.register(commands))
	s.socket = s.dial()
	s.identify(s.socket, directMessages, 0, 1)
	s.expect(s.socket, "READY")
}

type frame struct {
	Op       int             `json:"op"`
	Name     string          `json:"t"`
	Sequence int             `json:"s"`
	Data     json.RawMessage `json:"d"`
}

func (s *script) dial() *websocket.Conn {
	s.t.Helper()
	address := parse[struct{ URL string }](s.t, s.ok(s.request("GET /gateway", "")).body).URL
	socket, response, err := new(websocket.Dialer).Dial(address+"/?v=10&encoding=json", nil)
	if err != nil {
		s.t.Fatal(err)
	}
	response.Body.Close()
	s.t.Cleanup(func() { socket.Close() })
	s.expectOp(socket, 10)
	return socket
}

func (s *script) send(socket *websocket.Conn, format string, args ...any) {
	s.t.Helper()
	if err := socket.WriteMessage(websocket.TextMessage, fmt.Appendf(nil, format, args...)); err != nil {
		s.t.Fatal(err)
	}
}

func (s *script) identify(socket *websocket.Conn, intents, shard, shards int) {
	s.t.Helper()
	s.send(socket, `{"op":2,"d":{"token":%q,"intents":%d,"shard":[%d,%d]}}`, s.Token(), intents, shard, shards)
}

func read(socket *websocket.Conn) (f frame, err error) {
	if err := socket.SetReadDeadline(time.Now().Add(10 * time.Second)); err != nil {
		return f, err
	}
	err = socket.ReadJSON(&f)
	return f, err
}

func (s *script) expectOp(socket *websocket.Conn, op int) frame {
	s.t.Helper()
	f, err := read(socket)
	if err != nil || f.Op != op {
		s.t.Fatalf("got opcode %d %s, %v; want opcode %d", f.Op, f.Name, err, op)
	}
	return f
}

// expect skips other events until the named one.
func (s *script) expect(socket *websocket.Conn, name string) frame {
	s.t.Helper()
	for {
		if f := s.expectOp(socket, 0); f.Name == name {
			return f
		}
	}
}

func parse[T any](t *testing.T, data []byte) (value T) {
	t.Helper()
	if err := json.Unmarshal(data, &value); err != nil {
		t.Fatalf("%v in %s", err, data)
	}
	return value
}

type answer struct {
	status int
	code   Code
	body   []byte
	header http.Header
}

// request sends JSON, or multipart when there are files.
func (s *script) request(line, payload string, files ...string) answer {
	s.t.Helper()
	a, err := s.try(s.build(line, payload, files...))
	if err != nil {
		s.t.Fatal(err)
	}
	return a
}

func (s *script) build(line, payload string, files ...string) *http.Request {
	s.t.Helper()
	body, kind := bytes.NewBufferString(payload), "application/json"
	if len(files) > 0 {
		body.Reset()
		form := multipart.NewWriter(body)
		_ = form.WriteField("payload_json", payload) // A buffer cannot fail.
		for i, file := range files {
			part, _ := form.CreateFormFile(fmt.Sprintf("files[%d]", i), fmt.Sprintf("%d.png", i))
			_, _ = io.WriteString(part, file)
		}
		form.Close()
		kind = form.FormDataContentType()
	}
	method, path, _ := strings.Cut(line, " ")
	request, err := http.NewRequestWithContext(s.t.Context(), method, s.APIURL()+"/v10"+path, body)
	if err != nil {
		s.t.Fatal(err)
	}
	request.Header = http.Header{"Content-Type": {kind}, "User-Agent": {"DiscordBot (test, 1)"}, "Authorization": {"Bot " + s.Token()}}
	return request
}

func (s *script) try(request *http.Request) (answer, error) {
	response, err := s.client.Do(request)
	if err != nil {
		return answer{}, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	var failure struct{ Code Code }
	_ = json.Unmarshal(body, &failure) // Only errors have a code.
	return answer{response.StatusCode, failure.Code, body, response.Header}, err
}

func (s *script) register(list string) answer {
	return s.request(fmt.Sprintf("PUT /applications/%s/commands", s.Bot().ID), list)
}

func (s *script) ok(a answer) answer {
	s.t.Helper()
	if a.status >= http.StatusMultipleChoices {
		s.t.Fatalf("refused with %d: %s", a.status, a.body)
	}
	return a
}

// refused wants the code in the answer and as the newest violation.
func (s *script) refused(a answer, want Code) {
	s.t.Helper()
	if a.code != want || a.status < http.StatusBadRequest {
		s.t.Fatalf("got %d %s, want code %d", a.status, a.body, want)
	}
	if all := s.Violations(); len(all) == 0 || all[len(all)-1].Code != want {
		s.t.Fatalf("violations %v do not end with %d", all, want)
	}
}

func (s *script) violations(want ...Code) {
	s.t.Helper()
	var got []Code
	for _, violation := range s.Violations() {
		got = append(got, violation.Code)
	}
	if fmt.Sprint(got) != fmt.Sprint(want) {
		s.t.Fatalf("violations are %v, want %v", s.Violations(), want)
	}
}

// turn is an interaction as the bot got it.
type turn struct {
	*Exchange
	s     *script
	event string
	token string
}

func (s *script) do(user User, place *Place, action Action) turn {
	s.t.Helper()
	exchange, err := s.Do(user, place, action)
	if err != nil {
		s.t.Fatal(err)
	}
	event := s.expect(s.socket, "INTERACTION_CREATE").Data
	return turn{exchange, s, string(event), parse[struct{ Token string }](s.t, event).Token}
}

func (s *script) play() turn { return s.do(s.alice, s.server, Slash("/play")) }

// board posts a message with a button "Go" and a menu "Cells".
func (s *script) board(flags int) Message {
	s.t.Helper()
	t := s.play()
	s.ok(t.respond(4, fmt.Sprintf(`{"content":"board","flags":%d,"components":[%s,%s]}`, flags,
		row(`{"type":2,"style":1,"label":"Go","custom_id":"go"}`, `{"type":2,"style":1,"label":"Off","custom_id":"off","disabled":true}`),
		row(`{"type":3,"custom_id":"m","placeholder":"Cells","max_values":2,"options":[{"label":"A1","value":"a"},{"label":"B1","value":"b"},{"label":"C1","value":"c"}]}`))))
	return t.Reply().Message
}

func (t turn) callbackLine() string {
	return fmt.Sprintf("POST /interactions/%s/%s/callback", t.ID, t.token)
}

func (t turn) respond(callback int, data string, files ...string) answer {
	return t.s.request(t.callbackLine(), fmt.Sprintf(`{"type":%d,"data":%s}`, callback, data), files...)
}

func (t turn) followUp(payload string) answer {
	return t.s.request(fmt.Sprintf("POST /webhooks/%s/%s", t.s.Bot().ID, t.token), payload)
}

func (t turn) original(method, payload string, files ...string) answer {
	return t.s.request(fmt.Sprintf("%s /webhooks/%s/%s/messages/@original", method, t.s.Bot().ID, t.token), payload, files...)
}

const hello = `{"content":"hello"}`

func row(parts ...string) string { return `{"type":1,"components":[` + strings.Join(parts, ",") + `]}` }

// many joins n copies of a pattern, with each # numbered.
func many(n int, pattern string) string {
	var copies []string
	for i := range n {
		copies = append(copies, strings.ReplaceAll(pattern, "#", fmt.Sprint(i)))
	}
	return strings.Join(copies, ",")
}

func text(n int) string { return strings.Repeat("字", n) }
