// The text of --help.
#pragma once

#include <string_view>

namespace manymatch::cli {

inline constexpr std::string_view usage =
    R"(Usage: manymatch [OPTION]... PATTERN [FILE]...
       manymatch [OPTION]... -e PATTERN... | -f LIST... | --load INDEX  [FILE]...
)";

inline constexpr std::string_view examples = R"(Examples:
  manymatch -w -f ids.txt table.tsv                   rows that hold an ID from a list
  manymatch -r --indicators -f feed.txt /var/log      lines that hold a threat feed's indicator
  manymatch -iw --normalize accents -f places.txt t   names, with or without their accents
  manymatch --hex --matches -f signatures.hex disk    where each signature lies
  manymatch --format fastq --kmers 31 -f ref.fa r.fq  reads that share a k-mer with a reference
  manymatch --format csv --field id -x -f ids.txt t   rows whose ID is in a list
  manymatch -iw --replace '***' -f names.txt notes    a copy without the names

)";

inline constexpr std::string_view option_help = R"(
Search each FILE for many fixed strings at once, as grep -F does. With no FILE, or with -,
read standard input; with -r, the current directory.

Patterns:
  -e, --regexp=PATTERNS     search for PATTERNS, one a line
  -f, --file=LIST           search for each line of LIST
      --hex                 patterns are written in hex; ? is any digit, and spaces may part bytes
      --labels              a list's line is PATTERN<TAB>LABEL
      --trim                drop white space around entries, and # comments
      --list-column=NAME    the lists are tables; this column, by name or number, has the patterns
      --label-column=NAME   and this one their labels
      --encoding=NAME       the lists' encoding, if not UTF-8
      --verbatim            keep byte-order marks, CRs, blank lines and UTF-16, and give no notices
      --indicators          the lists are threat feeds: addresses, ranges, domains, hashes, URLs
      --ngrams=N            each run of N words of an entry is a pattern
      --kmers=K             each run of K bases of an entry is a pattern
      --both-strands        search for each pattern's reverse complement too
      --iupac               a pattern's R, Y, N and so on stand for their bases
      --mismatches=K        a match may differ from its pattern in up to K bytes, at most 3
      --wide                search for each pattern in UTF-16LE too
      --canonical           search for each pattern composed and decomposed too
      --escapes             search for each pattern as JSON and CSV write it too
      --save=INDEX          compile the patterns, write them to INDEX and exit
      --load=INDEX          search with a saved index, and the matching options that it keeps
      --rebuild             compile its patterns again, for this machine
      --map                 trust the index, and share its memory instead of copying it
  -F, --fixed-strings       accepted; -E, -G and -P are refused

Matching:
  -i, --ignore-case         ignore case; --no-ignore-case undoes it
  -w, --word-regexp         match whole words only
  -x, --line-regexp         match whole lines only
  -v, --invert-match        select the lines that do not match
  -m, --max-count=NUM       stop after NUM selected lines in each file
      --max-per-pattern=NUM keep the first NUM matches of each pattern in each file or record
      --within=START:END    match only in these bytes of each line or field, counted from 0
      --best                keep only each line's or record's matches with the fewest mismatches
      --normalize=STEPS     compare after some of nfkc, accents, punctuation, spaces, typography
      --ascii               -i and -w know ASCII only
      --word-chars=CHARS    more word characters for -w; for one side only,
                            --word-chars-left=CHARS or --word-chars-right=CHARS
      --kind=KIND           all (default), longest (default for -o and --color) or first

Conditions, which a line, record or pair must meet to be selected:
      --min-matches=N       at least N positions start a match
      --min-cover=SHARE     matches cover at least this share of its bytes, from 0 to 1
      --where=EXPRESSION    labels or entries, with and, or, not, N of, and parentheses
      --whole-file          with -l, -L or -q, judge each file as one

Reports, instead of the selected lines:
  -c, --count               the number of selected lines in each file
  -l, --files-with-matches  the files that have a selected line
  -L, --files-without-match the files that have none
  -o, --only-matching       each match, on a line of its own
  -q, --quiet, --silent     nothing but the exit status
      --matches             START<TAB>END<TAB>INDEX<TAB>PATTERN for each match
      --count-matches       the number of matches in each file
      --tally               COUNT<TAB>PATTERN for each pattern found
      --tally-by=WHAT       COUNT<TAB>NAME for each label or entry, with zeros
      --unmatched           the patterns found nowhere
      --replace=TEXT        the whole input, with each match replaced by TEXT
      --replace-with-label  the same, with each match replaced by its pattern's label
      --json                the report, or the selected lines, as JSON Lines
      --summary             also print counts, speed and the commonest matches to standard error

Layout:
  -n, --line-number         print line numbers
  -b, --byte-offset         print byte offsets
  -H, --with-filename       print file names
  -h, --no-filename         print no file names
      --label=NAME          the name of standard input
  -T, --initial-tab         line the text up after these prefixes
  -Z, --null                end a file name with NUL
  -A, --after-context=NUM   print NUM lines after each selected line
  -B, --before-context=NUM  print NUM lines before it
  -C, --context=NUM, -NUM   print NUM lines on both sides
      --group-separator=SEP print SEP, not --, between groups; --no-group-separator prints none
      --color[=WHEN]        highlight matches: auto, always or never; also --colour
      --line-buffered       write output as soon as it is found
  -s, --no-messages         give no notices, and say nothing about unreadable or damaged input
      --no-progress         show no progress bar

Inputs:
  -r, --recursive           search directories
  -R, --dereference-recursive  the same, following all symbolic links
      --include=GLOB        search only files that match GLOB
      --exclude=GLOB        skip files that match GLOB; --exclude-from=FILE reads globs from FILE
      --exclude-dir=GLOB    skip directories that match GLOB
  -d, --directories=ACTION  read, recurse or skip
  -D, --devices=ACTION      read or skip
      --binary-files=TYPE   binary, text (-a, --text) or without-match (-I)
  -U, --binary              accepted, with no effect; so is -u
  -z, --null-data           lines end with NUL
      --no-decompress       search compressed files and UTF-16 text as they are
      --input-encoding=NAME the inputs' encoding, if not UTF-8
      --archives            search members of zip, tar, 7z and ar files, as ARCHIVE{MEMBER}

Records:
      --format=FORMAT       search records, not lines: jsonl, csv, tsv, fasta, fastq or pcap; or text
      --field=NAME          search only this JSON path, column, or the name of a sequence; repeatable
      --separator=CHAR      a table's separator, if it is unusual or ambiguous
      --no-header           a table's first row is a row like any other
      --paired              two inputs, or one interleaved, are mates; select pairs
      --output=FILE         write what is selected there, compressed by suffix; twice for mates
      --rejected=FILE       the same for the lines or records that are not selected
      --reassemble          with pcap, search whole TCP streams and IP datagrams

Performance (none of these changes the result):
  -j, --threads=N           default: the cores that the process may use
      --engine=ENGINE       auto, filter, dfa or wu-manber
      --partitions=K        split the set into K automata
      --schedule=SCHEDULE   deal text to threads in a static or a dynamic way
      --chunk-size=BYTES    how much of a file a thread takes at a time
      --pin-threads         keep each thread on a core of its own
      --device=DEVICE       cpu or cuda
      --stats               print figures about the run to standard error, as JSON

      --help                print this text
  -V, --version             print the version

The exit status is 0 if something was selected, 1 if nothing was, and 2 after an error.
See also 'man manymatch'. The manual is the source's docs folder; start with docs/guide.md.
)";

}  // namespace manymatch::cli
