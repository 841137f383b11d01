// Package shape holds all of the library's reflection: it finds a suite type's
// methods and embedded parts, and copies and binds its instances. An instance
// is a pointer to the suite's struct, and is passed as any because a Suite
// inside a base does not know the type that embeds the base.
//
// Package unsafe is used for four things:
//
//   - To reach an embedded base whose name is not exported, which package
//     reflect refuses. The access has the field's own type, so it is sound.
//   - To store one *H in fields of any Suite[T, G]. A type counts as a Suite
//     only if it is convertible to H, so the two have one memory layout.
//   - To call a func(*X) as a func(unsafe.Pointer). It is given only an *X, and
//     both types pass one pointer in the same way.
//   - To see whether a field is zero without disturbing the race detector. That
//     only reads bytes within the field, and its answer is only a hint.
package shape
