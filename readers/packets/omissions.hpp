// What a capture held that was not searched, or not as a whole. Each cause becomes one notice.
#pragma once

#include <cstdint>
#include <map>
#include <string_view>

namespace manymatch::readers {

// A count for each cause.
using Omissions = std::map<std::string_view, uint64_t>;

namespace omission {

inline constexpr std::string_view unknown_link =
    "[packet|packets] of an unknown link type went unsearched; without --format, all bytes are "
    "searched";
inline constexpr std::string_view unknown_protocol =
    "[packet|packets] of an unknown protocol went unsearched; without --format, all bytes are "
    "searched";
inline constexpr std::string_view malformed =
    "[packet|packets] with malformed headers went unsearched; without --format, all bytes are "
    "searched";
inline constexpr std::string_view cut_short =
    "[packet was|packets were] cut short by the snap length, and the rest is not in the capture; "
    "capture with -s 0";
inline constexpr std::string_view compressed_body =
    "HTTP [body is|bodies are] compressed, and searched only as bytes; tshark --export-objects "
    "saves the contents";
inline constexpr std::string_view forgotten_flow =
    "[flow was|flows were] forgotten for lack of memory, so a match that spans the packets before "
    "and after may be missed";
inline constexpr std::string_view short_seam =
    "[packet was|packets were] searched with only the 16 KiB before, less than the longest "
    "pattern; "
    "use --reassemble";
inline constexpr std::string_view late_copy =
    "[retransmission|retransmissions] came too late to be compared with the first copy; without "
    "--reassemble, every copy is searched";
inline constexpr std::string_view split_stream =
    "TCP [stream|streams] outgrew the memory for reassembly, and may have been searched as several "
    "records";
inline constexpr std::string_view abandoned_datagram =
    "IP [datagram was|datagrams were] searched with gaps, still lacking fragments at a limit of "
    "reassembly";

}  // namespace omission
}  // namespace manymatch::readers
