package text

// wordCache remembers what recent words meant, and may forget any. Every op
// has a name and some types, for which a map would cost a tenth of reading it.
type wordCache[T any] [256]struct {
	word    string
	meaning T
}

func placeOf(word string) (place uint8) {
	for _, c := range []byte(word[max(len(word)-6, 0):]) {
		place = place*37 + c
	}
	return place
}

func (c *wordCache[T]) find(word string) (meaning T) {
	if entry := &c[placeOf(word)]; entry.word == word {
		return entry.meaning
	}
	return meaning
}

func (c *wordCache[T]) add(word string, meaning T) {
	entry := &c[placeOf(word)]
	entry.word, entry.meaning = word, meaning
}
