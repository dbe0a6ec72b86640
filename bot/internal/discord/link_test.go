package discord

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"
)

// caller is one connection to a gateway that the test scripts frame by frame,
// for what the stand-in would never send.
type caller struct {
	*websocket.Conn
	p    *probe
	path string
}

func scriptedGateway(t *testing.T) (*probe, <-chan caller) {
	var p *probe
	callers := make(chan caller, 100)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !websocket.IsWebSocketUpgrade(r) {
			fmt.Fprintf(w, `{"url":"ws://%s/first","shards":1,"session_start_limit":{"remaining":1000}}`, r.Host)
		} else if conn, err := new(websocket.Upgrader).Upgrade(w, r, nil); err == nil {
			callers <- caller{conn, p, r.URL.String()}
		}
	}))
	t.Cleanup(server.Close)
	p = newProbe(t, "bot-secret", server.URL)
	return p, callers
}

func (c caller) send(frames ...string) {
	c.p.t.Helper()
	for _, frame := range frames {
		c.p.must(c.WriteMessage(websocket.TextMessage, []byte(frame)))
	}
}

// expect reads until a frame holds the text.
func (c caller) expect(text string) {
	c.p.t.Helper()
	c.p.must(c.SetReadDeadline(time.Now().Add(patience)))
	for {
		_, frame, err := c.ReadMessage()
		if err != nil {
			frame = []byte(err.Error())
		}
		if strings.Contains(string(frame), text) {
			return
		}
		c.p.must(err)
	}
}

const hello = `{"op":10,"d":{"heartbeat_interval":600000}}`

func (c caller) welcome() {
	c.p.t.Helper()
	c.send(hello)
	c.expect(`"intents":4096`)
	c.send(fmt.Sprintf(`{"t":"READY","s":1,"op":0,"d":{"session_id":"abc","resume_gateway_url":"ws://%s/again"}}`, c.LocalAddr()))
	c.expect(`{"op":1,"d":1}`)
}

func TestAResumeGoesWhereReadySaid(t *testing.T) {
	t.Parallel()
	p, callers := scriptedGateway(t)
	l := p.start(Handlers{})
	first := receive(t, callers)
	first.welcome()
	first.send(`{"op":0,"t":"SOMETHING_NEW","s":7,"d":{}}`, `{"op":99}`, `{"op":1}`)
	first.expect(`{"op":1,"d":7}`)
	first.send(`{"op":7}`)
	first.expect("close 1012") // 1000 would end the session

	second := receive(t, callers)
	if first.path != "/first?v=10&encoding=json" || second.path != "/again?v=10&encoding=json" {
		t.Errorf("it dialled %s, then %s", first.path, second.path)
	}
	second.send(hello)
	second.expect(`{"op":6,"d":{"token":"Bot bot-secret","session_id":"abc","seq":7}}`)
	l.stop()
	second.expect("close 1000")
}

func TestABadGreetingCostsOneConnection(t *testing.T) {
	t.Parallel()
	p, callers := scriptedGateway(t)
	p.start(Handlers{})
	greetings := []string{`<html>`, `{"op":10,"d":{"heartbeat_interval":0}}`, `{"op":10}`, `{"op":0,"t":"READY","s":1,"d":{}}`, `{"op":7}`}
	for _, greeting := range greetings {
		c := receive(t, callers)
		c.send(greeting)
		c.expect("close 1012")
	}
	p.must(receive(t, callers).WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(4000, "quoting "+p.token)))
	receive(t, callers).welcome()
	p.untilConnection(1)
	if n := len(p.journal.saying(lost)); n != len(greetings)+1 {
		t.Errorf("%d losses were logged", n)
	}
}

func TestAStrangeEventCostsNothingElse(t *testing.T) {
	t.Parallel()
	p, callers := scriptedGateway(t)
	p.secrets = append(p.secrets, "interaction-secret")
	heard := make(chan ID, 10)
	p.start(Handlers{Interaction: func(i *Interaction) { heard <- i.ID }})
	c := receive(t, callers)
	c.welcome()
	for n, data := range []string{
		`null`, `[]`, `{"id":"1"}`,
		`{"id":"2","token":"interaction-secret","data":{"values":7}}`,
		`{"guild_id":"interaction-secret"}`,
		`{"guild_id":"","id":"3","token":"interaction-secret"}`,
		`{"id":"4","token":"interaction-secret","padding":"` + strings.Repeat("x", 3*pipeBuffer) + `"}`,
	} {
		c.send(fmt.Sprintf(`{"op":0,"t":"INTERACTION_CREATE","s":%d,"d":%s}`, n+2, data))
	}
	for _, want := range []ID{2, 3, 4} {
		if got := receive(t, heard); got != want {
			t.Fatalf("heard interaction %v, want %v", got, want)
		}
	}
}
