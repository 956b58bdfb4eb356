package status

// absence is the rule of a wait for deletion.
func absence(obj *Object) Node {
	if obj == nil || obj.Deleted {
		return Is(Ready, "Gone", "it is gone").Node()
	}
	v := Deletion(obj.Unstructured)
	if obj.GetDeletionTimestamp() == nil {
		v = Is(Progressing, "Exists", "its deletion has not begun%s", finalizersOf(obj.Unstructured)).WithHint("This wait deletes nothing: something else must.")
	}
	return obj.node(v.As(StillThere))
}
