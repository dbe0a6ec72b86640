package owneronly

import "golang.org/x/sys/windows"

// restrict replaces the access list, since Windows ignores a file's mode.
func restrict(path string, isFolder bool) error {
	user, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		return err
	}
	inheritance := ""
	if isFolder {
		inheritance = "OICI" // by the files and the folders inside
	}
	// One entry, which allows (A) the user full access (FA).
	descriptor, err := windows.SecurityDescriptorFromString("D:(A;" + inheritance + ";FA;;;" + user.User.Sid.String() + ")")
	if err != nil {
		return err
	}
	list, _, err := descriptor.DACL()
	if err != nil {
		return err
	}
	// A protected list takes no entries from the folder above.
	const protectedList = windows.DACL_SECURITY_INFORMATION | windows.PROTECTED_DACL_SECURITY_INFORMATION
	return windows.SetNamedSecurityInfo(path, windows.SE_FILE_OBJECT, protectedList, nil, nil, list, nil)
}
