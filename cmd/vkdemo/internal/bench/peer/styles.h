// The two ways of putting the boxes into a scene graph.
#pragma once
#include "grid.h"

#include <vsg/nodes/Node.h>

#include <functional>

struct Style {
  // Subgraphs that can be recorded at once, each on its own thread.
  std::vector<vsg::ref_ptr<vsg::Node>> parts;
  // Turns the boxes from begin up to end. Several threads may call it, on ranges that do not overlap.
  std::function<void(size_t begin, size_t end)> turn;
  // What must be uploaded again after a turn, or null.
  vsg::ref_ptr<vsg::Data> dynamic;
};

Style draw_each(std::vector<Box> boxes, int part_count);
Style draw_instanced(std::vector<Box> boxes);
