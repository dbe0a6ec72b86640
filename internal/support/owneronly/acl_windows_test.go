package owneronly

import (
	"testing"
	"unsafe"

	"golang.org/x/sys/windows"
)

func wantOwnerOnlyFile(t *testing.T, path string) { wantOneEntry(t, path, 0) }

func wantOwnerOnlyFolder(t *testing.T, path string) {
	wantOneEntry(t, path, windows.OBJECT_INHERIT_ACE|windows.CONTAINER_INHERIT_ACE)
}

func wantOneEntry(t *testing.T, path string, inheritance uint8) {
	t.Helper()
	user, err := windows.GetCurrentProcessToken().GetTokenUser()
	must(t, err)
	descriptor, err := windows.GetNamedSecurityInfo(path, windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION)
	must(t, err)
	control, _, err := descriptor.Control()
	must(t, err)
	list, _, err := descriptor.DACL()
	must(t, err)
	var entry *windows.ACCESS_ALLOWED_ACE
	must(t, windows.GetAce(list, 0, &entry))
	isUsers := (*windows.SID)(unsafe.Pointer(&entry.SidStart)).Equals(user.User.Sid)
	if control&windows.SE_DACL_PROTECTED == 0 || list.AceCount != 1 || !isUsers || entry.Header.AceFlags != inheritance {
		t.Errorf("the access list is %v, want a protected one for %v alone", descriptor, user.User.Sid)
	}
}
