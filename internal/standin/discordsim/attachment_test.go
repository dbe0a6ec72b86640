package discordsim_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	. "github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

const (
	everywhere   = `"contexts":[0,1,2],"integration_types":[0,1]`
	fileCommands = `[{"name":"look","description":"Look",` + everywhere + `,"options":[{"type":11,"name":"image","description":"Image"}]},
		{"type":3,"name":"Look at it",` + everywhere + `}]`
)

var picture = File{Name: "my board.png", Data: []byte("\x89PNG\r\n\x1a\npixels")}

type attachment struct {
	URL         string
	Size        int
	ContentType string `json:"content_type"`
}

type fileEvent struct {
	Data struct {
		Type       int
		TargetID   string `json:"target_id"`
		Options    []struct{ Value string }
		Components []struct{ Component struct{ Values []string } }
		Resolved   struct {
			Attachments map[string]attachment
			Messages    map[string]struct {
				Content     string
				Attachments []attachment
			}
		}
	}
}

func (s *script) download(address string, header http.Header) answer {
	s.t.Helper()
	request, err := http.NewRequestWithContext(s.t.Context(), http.MethodGet, address, nil)
	if err != nil {
		s.t.Fatal(err)
	}
	request.Header = header
	a, err := s.try(request)
	if err != nil {
		s.t.Fatal(err)
	}
	return a
}

func (s *script) holdsThePicture(file attachment) {
	s.t.Helper()
	if got := s.ok(s.download(file.URL, http.Header{})).body; string(got) != string(picture.Data) || file.Size != len(got) || file.ContentType != "image/png" {
		s.t.Errorf("%+v gives %q", file, got)
	}
}

func TestAnOptionsFileIsServedOnlyAtItsSignedAddress(t *testing.T) {
	s := newScript(t, Options{})
	s.ok(s.register(fileCommands))
	data := parse[fileEvent](t, []byte(s.do(s.alice, s.server, Slash("/look image:my board.png").With(picture)).event)).Data
	file := data.Resolved.Attachments[data.Options[0].Value]
	s.holdsThePicture(file)
	s.violations()

	unsigned, _, _ := strings.Cut(file.URL, "?")
	if status := s.download(unsigned, http.Header{}).status; status != http.StatusNotFound {
		t.Errorf("an unsigned address got %d", status)
	}
	s.download(file.URL, http.Header{"Authorization": {"Bot " + s.Token()}})
	s.violations(NotFound, BadManners)
}

func TestAMessageCommandBringsItsTarget(t *testing.T) {
	s := newScript(t, Options{})
	s.ok(s.register(fileCommands))
	if _, err := s.Do(s.alice, s.server, Say("stuck?").With(picture)); err != nil {
		t.Fatal(err)
	}
	posted := s.Messages(s.alice, s.server)[0]
	data := parse[fileEvent](t, []byte(s.do(s.alice, s.server, RunOn(posted, "Look at it")).event)).Data
	target := data.Resolved.Messages[data.TargetID]
	if data.Type != 3 || data.TargetID != posted.ID.String() || target.Content != "stuck?" {
		t.Fatalf("the bot got %+v", data)
	}
	s.holdsThePicture(target.Attachments[0])

	s.Delete(posted)
	if status := s.download(target.Attachments[0].URL, http.Header{}).status; status != http.StatusNotFound {
		t.Errorf("a deleted message's file got %d", status)
	}
	for name, action := range map[string]Action{
		"a deleted target":             RunOn(posted, "Look at it"),
		"a message command typed":      Run("Look at it"),
		"an option with no file":       Slash("/look image:board.png"),
		"a file that nothing takes":    Slash("/look").With(picture),
		"a file with nothing in it":    Say("").With(File{Name: "empty.png"}),
		"a slash command on a message": RunOn(posted, "look"),
	} {
		if _, err := s.Do(s.alice, s.server, action); err == nil {
			t.Errorf("a client sent %s", name)
		}
	}
	s.refused(s.register(`[{"type":3,"name":"Look at it","description":"Look",`+everywhere+`}]`), InvalidBody)
}

func TestAFormsUploadField(t *testing.T) {
	s := newScript(t, Options{})
	form := func(settings string) string {
		return fmt.Sprintf(`{"custom_id":"f","title":"Form","components":[{"type":18,"label":"File","component":{"type":19,"custom_id":"u"%s}}]}`, settings)
	}
	opener := s.play()
	s.ok(opener.respond(9, form("")))
	if _, err := s.Do(s.alice, s.server, Submit(opener.Reply().Form)); err == nil {
		t.Error("a required upload was left empty")
	}
	data := parse[fileEvent](t, []byte(s.do(s.alice, s.server, Submit(opener.Reply().Form).With(picture)).event)).Data
	s.holdsThePicture(data.Resolved.Attachments[data.Components[0].Component.Values[0]])

	for _, settings := range []string{`,"min_values":0`, `,"max_values":11`, `,"placeholder":"x"`, `,"values":["1"]`} {
		s.refused(s.play().respond(9, form(settings)), InvalidBody)
	}
	s.refused(s.play().respond(4, `{"components":[`+row(`{"type":19,"custom_id":"u"}`)+`]}`), InvalidBody)
}
