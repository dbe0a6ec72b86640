package demo

import (
	"net"

	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

// tapPath is where the demo's own port serves the tap board.
const tapPath = "/tap"

// shownAddress is the one by which this machine reaches a listener.
func shownAddress(listening net.TCPAddr) string {
	if listening.IP.IsUnspecified() {
		listening.IP = net.IPv4(127, 0, 0, 1)
	}
	return "http://" + listening.String()
}

// openActivity gives the address of the stand-in's frame round the tap board.
// Each seat keeps one frame, as a client does.
func (w *world) openActivity(activity discordsim.Activity) (string, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	key := [2]discordsim.ID{activity.User.ID, activity.Place.ID}
	if w.frames[key] == nil {
		frame, err := w.sim.OpenFrame(activity, w.tapURL+"/", discordsim.FrameOptions{})
		if err != nil {
			return "", err
		}
		w.frames[key] = frame
	}
	return w.frames[key].URL(), nil
}
