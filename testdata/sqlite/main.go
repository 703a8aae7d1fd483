// Sqlite writes a database in the directory that it is given, from several
// goroutines, and reads it back through a function that C calls in Go.
package main

import (
	"database/sql"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"sync"

	"github.com/mattn/go-sqlite3"
)

func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}

func main() {
	sql.Register("with square", &sqlite3.SQLiteDriver{ConnectHook: func(c *sqlite3.SQLiteConn) error {
		return c.RegisterFunc("square", func(n int64) int64 { return n * n }, true)
	}})
	db := must(sql.Open("with square", filepath.Join(os.Args[1], "numbers.db")+"?_journal=WAL&_sync=OFF&_timeout=600000"))
	defer db.Close()
	must(db.Exec("create table numbers (n integer primary key, half real, name text unique)"))

	var wg sync.WaitGroup
	for first := range 4 {
		wg.Go(func() {
			for n := first + 1; n <= 100; n += 4 {
				must(db.Exec("insert into numbers values (?, ?, ?)", n, float64(n)/2, fmt.Sprint("№", n)))
			}
		})
	}
	wg.Wait()

	var squares int64
	var halves float64
	var last, integrity string
	row := db.QueryRow("select sum(square(n)), sum(half), max(name), (select * from pragma_integrity_check) from numbers")
	must(0, row.Scan(&squares, &halves, &last, &integrity))
	fmt.Println(squares, halves, last, integrity)
}
