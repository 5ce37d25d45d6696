#include "searchers/filter/anchors.hpp"

#include <bitset>
#include <cmath>
#include <utility>

#include "searchers/cost_model.hpp"
#include "searchers/filter/key_survey.hpp"
#include "support/platform.hpp"
#include "support/stop.hpp"

namespace manymatch {
namespace {

// Teddy is faster for fewer keys than this.
constexpr size_t least_anchored_keys = 128;

// So many bytes before an anchor, and after it. That is either a frame, or the room in a key.
struct Reach {
  static constexpr uint32_t count = max_window_width * max_window_width;

  static Reach numbered(uint32_t number) {
    return {number / max_window_width, number % max_window_width};
  }
  uint32_t number() const { return before * max_window_width + after; }
  uint32_t width() const { return before + 1 + after; }
  bool fits_in(const Reach& room) const { return before <= room.before && after <= room.after; }

  uint32_t before;
  uint32_t after;
};

template <class T>
using ByRoom = std::array<T, Reach::count>;

// A key that lacks the anchor has no room, and no frame is that narrow.
Reach room_around(size_t place, size_t size) {
  constexpr size_t most = max_window_width - 1;
  if (place >= size) return {0, 0};
  return {static_cast<uint32_t>(std::min(place, most)),
          static_cast<uint32_t>(std::min(size - place - 1, most))};
}

// The rarest in text of the separators that nearly all keys hold. A letter or digit lies anywhere
// in a key, and would take too many frames. Long keys may lack it, as the hashes in a list of
// indicators do, since their stride is cheap.
std::optional<uint8_t> choose_anchor(const KeyTable& keys, const ByteFrequencies& frequencies) {
  constexpr size_t samples = 128;
  constexpr double nearly_all = 0.9;
  std::array<uint32_t, 256> holders{};
  uint32_t counted = 0;
  for (size_t key = 0; key < keys.size(); key += keys.size() / samples + 1) {
    if (keys[key].length >= long_key) continue;
    std::bitset<256> held;
    for (const uint8_t byte : keys.spelling(key)) {
      holders[byte] += !held[byte];
      held[byte] = true;
    }
    ++counted;
  }
  std::optional<uint8_t> rarest;
  for (uint32_t byte = 0; byte < 0x80; ++byte) {
    const bool is_alphanumeric = ascii_lower(byte) != ascii_upper(byte) || byte - '0' < 10;
    if (is_alphanumeric || holders[byte] <= nearly_all * counted) continue;
    if (!rarest || frequencies[byte] < frequencies[*rarest]) rarest = byte;
  }
  return rarest;
}

// Counts the leaders (see Anchor) of the anchor at this place, up to `most`.
uint32_t count_leaders(std::string_view text, size_t place, uint32_t most) {
  uint32_t leaders = 0;
  for (size_t last = place, at = place;
       leaders < most && at > 0 && last - at < Anchor::furthest_leader;) {
    if (text[--at] != text[place]) continue;
    last = at;
    ++leaders;
  }
  return leaders;
}

// The bytes around one anchor, which is in the middle.
struct Surroundings {
  Surroundings(std::string_view text, size_t place) : room(room_around(place, text.size())) {
    text.copy(&bytes[middle - room.before], room.width(), place - room.before);
  }

  uint64_t hash(const Reach& frame, const WindowMask& mask) const {
    return hash_window(reinterpret_cast<const uint8_t*>(&bytes[middle - frame.before]), mask);
  }

  static constexpr uint32_t middle = max_window_width;
  std::array<char, 2 * max_window_width> bytes{};
  Reach room;
};

// Costs are for a byte of text.
class FramePlanner {
 public:
  FramePlanner(BuildContext& context, uint8_t anchor)
      : context_(context),
        anchor_(anchor),
        members_(members_of_length(context.keys, 1, UINT32_MAX)) {
    survey_keys();
    survey_text();
  }

  std::optional<AnchoredPlan> plan(double most_cost) {
    FilterPlan plan = plan_frames(choose_frames());
    if (plan.groups.empty() || plan.total_cost >= most_cost) return std::nullopt;
    std::vector<bool> is_left(members_.size());
    for (size_t each = 0; each < members_.size(); ++each) {
      if (group_by_room_[room_by_member_[each]] == no_group) is_left[members_[each].key] = true;
    }
    const FilterPlan left =
        plan_filter(context_.keys, context_.model(), context_.target,
                    {.takes = [&](uint32_t key) -> bool { return is_left[key]; }});
    plan.groups.insert(plan.groups.end(), left.groups.begin(), left.groups.end());
    plan.probe_cost += left.probe_cost;
    // A group of the keys that are left runs first, and has too little work to hide memory's delay.
    plan.total_cost += left.total_cost + (left.groups.empty() ? 0 : cost::waiting_for_text);
    if (plan.total_cost >= most_cost) return std::nullopt;
    return AnchoredPlan{{anchor_, leaders_}, plan, deal_members(plan.groups)};
  }

 private:
  struct Frame {
    Reach reach;
    ByRoom<float> lead_costs;  // Of the bucket entries that each room's keys would add.
  };

  // Keys that no frame fits need a pass of their own, at a stride of 1 if they are short.
  static constexpr float unframed_cost = 1;

  static constexpr uint8_t no_group = UINT8_MAX;

  // A member's offset is that of its last anchor, until it has a frame.
  void survey_keys() {
    keys_per_sample_ = members_.size() / std::clamp<size_t>(members_.size() / 64, 256, 8192) + 1;
    for (Member& member : members_) {
      throw_if_stopped(room_by_member_.size());
      const std::string_view spelling(member.bytes, member.usable_size);
      const size_t place = platform::find_last(spelling, static_cast<char>(anchor_));
      const uint32_t room = room_around(place, spelling.size()).number();
      room_by_member_.push_back(room);
      if (room == 0) continue;
      member.first_offset = place;
      leaders_ = count_leaders(spelling, place, leaders_);
      if (keys_by_room_[room]++ == 0) rooms_.push_back(room);
      // Keys are numbered in byte order, so a regular sample would never hold two that are alike.
      const uint64_t lot = hash_window(member.key, 0, {8, false});
      if (scale_hash(lot ^ lot << 29, keys_per_sample_) == 0)
        sampled_keys_.emplace_back(spelling, place);
    }
  }

  void survey_text() {
    // Without a sample the frequency is the keys', and text is not made of keys.
    constexpr double share_like_keys = 0.5;
    const std::string_view text = context_.options.sample;
    for (size_t place = 0; place < text.size(); ++place) {
      if (static_cast<uint8_t>(text[place]) != anchor_) continue;
      if (count_leaders(text, place, leaders_) == leaders_) sampled_text_.emplace_back(text, place);
    }
    anchor_rate_ = text.empty()
                       ? share_like_keys * context_.model().frequencies()[anchor_] / (leaders_ + 1)
                       : static_cast<double>(sampled_text_.size()) / text.size();
  }

  double lead_cost() const {
    const auto entries = static_cast<double>(members_.size());
    return cost::candidate + cost::bucket_entry + cost::table_read(4 * entries) +
           cost::table_read(8 * entries);
  }

  // Counts how often sampled keys' windows are those of the sampled text or, without any, of each
  // other. What so small a sample cannot see is put down to chance.
  Frame price(const Reach& reach) const {
    const bool has_text = !context_.options.sample.empty();
    const std::vector<Surroundings>& text = has_text ? sampled_text_ : sampled_keys_;
    const WindowMask mask(reach.width(), context_.keys.ignores_ascii_case);
    struct Sightings {
      uint32_t tag;
      uint32_t count;
    };
    std::vector<Sightings> seen(std::bit_ceil(4 * text.size() + 1));
    const auto sightings_of = [&](const Surroundings& each) -> Sightings& {
      const uint64_t hash = each.hash(reach, mask);
      const auto tag = static_cast<uint32_t>(hash >> 24);
      size_t slot = scale_hash(hash, seen.size());
      while (seen[slot].count > 0 && seen[slot].tag != tag) slot = (slot + 1) & (seen.size() - 1);
      seen[slot].tag = tag;
      return seen[slot];
    };
    for (const Surroundings& each : text) {
      if (reach.fits_in(each.room)) ++sightings_of(each).count;
    }
    ByRoom<double> sightings{};
    for (const Surroundings& key : sampled_keys_) {
      if (!reach.fits_in(key.room)) continue;
      sightings[key.room.number()] += sightings_of(key).count - (has_text ? 0 : 1);
    }
    const double by_chance = std::pow(context_.model().alphabet_size(), 1.0 - reach.width());
    Frame frame{reach, {}};
    for (const uint32_t room : rooms_) {
      const double leads =
          sightings[room] * keys_per_sample_ / static_cast<double>(text.size() + 1) +
          by_chance * keys_by_room_[room];
      frame.lead_costs[room] = reach.fits_in(Reach::numbered(room))
                                   ? static_cast<float>(leads * anchor_rate_ * lead_cost())
                                   : HUGE_VALF;
    }
    return frame;
  }

  // Only frames that cannot grow are priced: some key would no longer fit, or a window is no wider.
  std::vector<Frame> price_tight_frames() const {
    std::vector<Frame> frames;
    for (uint32_t number = 1; number < Reach::count; ++number) {
      const Reach reach = Reach::numbered(number);
      if (reach.width() > max_window_width) continue;
      Reach tightest{max_window_width, max_window_width};
      for (const uint32_t each : rooms_) {
        const Reach room = Reach::numbered(each);
        if (!reach.fits_in(room)) continue;
        tightest = {std::min(tightest.before, room.before), std::min(tightest.after, room.after)};
      }
      const bool is_widest = reach.width() == max_window_width && tightest.after < max_window_width;
      if (is_widest || tightest.number() == number) frames.push_back(price(reach));
    }
    return frames;
  }

  // Greedily, for as long as one more saves more than its probes cost.
  std::vector<Frame> choose_frames() const {
    const std::vector<Frame> priced = price_tight_frames();
    ByRoom<float> costs;
    costs.fill(unframed_cost);
    const auto saving = [&](const Frame& frame) {
      double sum = 0;
      for (const uint32_t room : rooms_)
        sum += std::max(costs[room] - frame.lead_costs[room], 0.0F);
      return sum;
    };
    std::vector<Frame> chosen;
    while (chosen.size() < std::min(priced.size(), size_t{Anchor::most_frames})) {
      const Frame& best = *std::ranges::max_element(priced, {}, saving);
      if (saving(best) <= anchor_rate_ * cost::listed_bloom_probe(context_.target, 0)) break;
      for (const uint32_t room : rooms_) costs[room] = std::min(costs[room], best.lead_costs[room]);
      chosen.push_back(best);
    }
    return chosen;
  }

  // Each room goes to the frame in which its keys cost least.
  FilterPlan plan_frames(const std::vector<Frame>& frames) {
    const double listing =
        cost::anchored_byte(context_.target) + anchor_rate_ * cost::listed_anchor;
    FilterPlan plan{{}, listing, listing};
    group_by_room_.fill(no_group);
    for (const Frame& frame : frames) {
      size_t keys = 0;
      double lead_cost = 0;
      for (const uint32_t room : rooms_) {
        const auto cost_of = [&](const Frame& each) { return each.lead_costs[room]; };
        if (&*std::ranges::min_element(frames, {}, cost_of) != &frame) continue;
        if (!frame.reach.fits_in(Reach::numbered(room))) continue;
        group_by_room_[room] = plan.groups.size();
        keys += keys_by_room_[room];
        lead_cost += frame.lead_costs[room];
      }
      if (keys > 0) add_group(plan, frame.reach, keys, lead_cost);
    }
    return plan;
  }

  void add_group(FilterPlan& plan, const Reach& frame, size_t keys, double lead_cost) const {
    // A word or two for each key, while that stays in the cache.
    const auto index_bits =
        static_cast<uint32_t>(std::bit_width(keys > 1 << 16 ? keys / 2 : keys + 255));
    plan.groups.push_back({.shortest = frame.width(),
                           .longest = UINT32_MAX,
                           .width = frame.width(),
                           .stride = 1,
                           .bloom_index_bits = index_bits,
                           .anchor_offset = frame.before});
    const double probe_cost =
        anchor_rate_ * cost::listed_bloom_probe(context_.target, 4 << index_bits);
    plan.probe_cost += probe_cost;
    plan.total_cost += probe_cost + lead_cost;
  }

  std::vector<Buffer<Member>> deal_members(std::span<const GroupShape> shapes) const {
    const auto group_of = [&](size_t each) {
      size_t group = group_by_room_[room_by_member_[each]];
      if (group != no_group) return group;
      for (group = shapes.size() - 1; members_[each].usable_size < shapes[group].shortest;) --group;
      return group;
    };
    std::vector<size_t> sizes(shapes.size());
    for (size_t each = 0; each < members_.size(); ++each) ++sizes[group_of(each)];
    std::vector<Buffer<Member>> dealt;
    dealt.reserve(sizes.size());
    for (size_t& size : sizes) dealt.emplace_back(std::exchange(size, 0));
    for (size_t each = 0; each < members_.size(); ++each) {
      const size_t group = group_of(each);
      Member& member = dealt[group][sizes[group]++] = members_[each];
      member.first_offset =
          shapes[group].is_anchored() ? member.first_offset - shapes[group].anchor_offset : 0;
    }
    return dealt;
  }

  BuildContext& context_;
  uint8_t anchor_;
  uint32_t leaders_ = Anchor::most_leaders;  // The fewest that any key's anchor has.
  double anchor_rate_ = 0;                   // The share of text that is such anchors.
  Buffer<Member> members_;
  std::vector<uint8_t> room_by_member_;
  ByRoom<uint32_t> keys_by_room_{};
  ByRoom<uint8_t> group_by_room_{};
  std::vector<uint32_t> rooms_;  // That any key has.
  std::vector<Surroundings> sampled_keys_;
  std::vector<Surroundings> sampled_text_;
  size_t keys_per_sample_ = 1;
};

}  // namespace

std::optional<AnchoredPlan> plan_anchors(BuildContext& context, double most_cost) {
  const KeyTable& keys = context.keys;
  if (context.target == Target::scalar || keys.size() < least_anchored_keys) return std::nullopt;
  if (cost::anchored_byte(context.target) >= most_cost) return std::nullopt;
  const std::optional<uint8_t> anchor = choose_anchor(keys, context.model().frequencies());
  return anchor ? FramePlanner(context, *anchor).plan(most_cost) : std::nullopt;
}

}  // namespace manymatch
