package discordsim

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
)

// Download is the route of the attachment host, which stands in for cdn.discordapp.com.
// The holder is the message or the interaction that came with the file.
const Download Route = "GET /attachments/{holder_id}/{attachment_id}/{filename}"

// MostUploadBytes is the most that the sim lets a user send in one file, as with Nitro Basic.
const MostUploadBytes = 50 << 20

var errStrayFile = errors.New("nothing here takes that file")

// With adds files, of which only Name, AltText and Data count. Say attaches them, Submit puts them in
// the form's upload field, and a command's option picks one by name: "/solve image:board.png".
func (a Action) With(files ...File) Action {
	return Action{func(e *Exchange) (interactionData, error) {
		if len(files) > mostFiles {
			return interactionData{}, fmt.Errorf("at most %d files go together", mostFiles)
		}
		for _, file := range files {
			if file.Name == "" || len(file.Data) == 0 || len(file.Data) > MostUploadBytes {
				return interactionData{}, fmt.Errorf("a file has a name, and 1 to %d bytes", MostUploadBytes)
			}
			file.ID, file.Size = e.sim.clock.newID(), len(file.Data)
			e.unplaced = append(e.unplaced, file)
		}
		data, err := a.prepare(e)
		if err == nil && len(e.unplaced) > 0 {
			err = errStrayFile
		}
		return data, err
	}}
}

// upload sends one of the user's files with the interaction.
func (e *Exchange) upload(name string) (ID, error) {
	i := slices.IndexFunc(e.unplaced, func(f File) bool { return f.Name == name })
	if i < 0 {
		return 0, fmt.Errorf("no file %q was chosen", name)
	}
	file := e.unplaced[i]
	e.unplaced, e.uploads = slices.Delete(e.unplaced, i, i+1), append(e.uploads, file)
	return file.ID, nil
}

// fillUpload gives a form's upload field as many of the user's files as it takes.
func (e *Exchange) fillUpload(field Component) (*Component, error) {
	least, most := field.Picks()
	filled := &Component{Type: FileUpload, ID: field.ID, CustomID: field.CustomID, Values: []string{}}
	for len(e.unplaced) > 0 && len(filled.Values) < most {
		id, _ := e.upload(e.unplaced[0].Name) // it is there
		filled.Values = append(filled.Values, id.String())
	}
	if n := len(filled.Values); n < least && (n > 0 || valueOr(field.Required, true)) {
		return nil, fmt.Errorf("field %q takes %d to %d files, not %d", field.CustomID, least, most, n)
	}
	return filled, nil
}

type wireAttachment struct {
	ID          ID     `json:"id"`
	Filename    string `json:"filename"`
	Description string `json:"description,omitempty"`
	ContentType string `json:"content_type,omitempty"`
	Size        int    `json:"size"`
	URL         string `json:"url"`
	ProxyURL    string `json:"proxy_url"`
}

func (s *Sim) wireAttachment(holder ID, file File) wireAttachment {
	address := "http://" + s.address + "/attachments/" + holder.String() + "/" + file.ID.String() + "/" + url.PathEscape(file.Name) + "?hm=" + s.signature + "&"
	w := wireAttachment{ID: file.ID, Filename: file.Name, Description: file.AltText, Size: file.Size, URL: address, ProxyURL: address}
	if file.Data != nil {
		w.ContentType = http.DetectContentType(file.Data)
	}
	return w
}

// serveAttachment meets the faults that are set for Download.
func (s *Sim) serveAttachment(w http.ResponseWriter, r *http.Request) {
	s.traffic.inFlight.Add(1)
	defer s.traffic.inFlight.Add(-1)
	c := &call{Request: r, route: Download}
	fault := s.admit(c, w.Header())
	file, found := s.findAttachment(r)
	status := http.StatusOK
	switch {
	case !s.pause(fault.Travel+fault.Delay+fault.Return, r.Context().Done()):
		status = 0
	case fault.fails():
		status = s.fail(w, c, fault)
	case !found:
		status = http.StatusNotFound
		http.Error(w, "This content is no longer available.", status)
	default:
		w.Header().Set("Content-Length", strconv.Itoa(len(file.Data)))
		_, _ = w.Write(file.Data) // The bot may have hung up.
	}
	s.conclude(c, status)
}

func (s *Sim) findAttachment(r *http.Request) (file File, found bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if r.Header.Get("Authorization") != "" {
		s.violate(BadManners, string(Download), "a token was sent to the attachment host")
	}
	if r.URL.Query().Get("hm") != s.signature {
		s.violate(NotFound, string(Download), "the address has lost its signature")
		return File{}, false
	}
	var files []File
	holder := parseID(r.PathValue("holder_id"))
	if e := s.exchanges[holder]; e != nil {
		files = e.uploads
	} else if p := s.messages[holder]; p != nil && !p.deleted {
		files = p.current.Files
	}
	i := slices.IndexFunc(files, func(f File) bool { return f.ID.String() == r.PathValue("attachment_id") })
	if i < 0 {
		return File{}, false
	}
	return files[i], true
}
