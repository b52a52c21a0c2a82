// The VulkanSceneGraph program that weft is measured against. See README.md.
#include "styles.h"
#include "target.h"

#include <vsg/all.h>

#include <charconv>
#include <iostream>

namespace {

constexpr VkExtent2D picture_size{64, 64};
constexpr int max_objects = 1 << 24, max_workers = 64, max_frames = 1'000'000;

struct Options {
  bool instanced, picture;
  int objects, workers, frames;
};

int parse_count(const std::string &name, const std::string &text, int most) {
  int count = 0;
  const char *end = text.data() + text.size();
  if (std::from_chars(text.data(), end, count).ptr != end || count < 1 || count > most)
    throw std::invalid_argument(name + " must be a whole number from 1 to " + std::to_string(most));
  return count;
}

Options parse(std::vector<std::string> words) {
  const bool picture = !words.empty() && words.back() == "--picture";
  if (picture) words.pop_back();
  if (words.size() != 4) throw std::invalid_argument("it takes four arguments");
  if (words[0] != "each" && words[0] != "instanced") throw std::invalid_argument("the style must be each or instanced");
  return {words[0] == "instanced", picture, parse_count("OBJECTS", words[1], max_objects), parse_count("WORKERS", words[2], max_workers),
          parse_count("FRAMES", words[3], max_frames)};
}

// Returns the primary command graph, and then a secondary for each part if there are several.
vsg::CommandGraphs make_command_graphs(const Target &target, vsg::ref_ptr<vsg::Camera> camera, const Style &style) {
  auto pass = vsg::RenderGraph::create();
  pass->framebuffer = target.framebuffer;
  pass->renderArea = {{0, 0}, picture_size};
  pass->setClearValues({{0, 0, 0, 1}});
  auto primary = vsg::CommandGraph::create(target.device, target.queue_family);
  primary->addChild(pass);
  vsg::CommandGraphs graphs{primary};
  const auto no_lights = vsg::ViewFeatures{};
  if (style.parts.size() == 1) {
    pass->addChild(vsg::View::create(camera, style.parts[0], no_lights));
    return graphs;
  }
  auto execute = vsg::ExecuteCommands::create();
  pass->contents = VK_SUBPASS_CONTENTS_SECONDARY_COMMAND_BUFFERS;
  pass->addChild(execute);
  for (const auto &part : style.parts) {
    auto secondary = vsg::SecondaryCommandGraph::create(target.device, target.queue_family);
    secondary->framebuffer = target.framebuffer;
    secondary->addChild(vsg::View::create(camera, part, no_lights));
    execute->connect(secondary);
    graphs.push_back(secondary);
  }
  return graphs;
}

// One worker's share of the turning.
struct Share : vsg::Inherit<vsg::Operation, Share> {
  Share(const Style &style, size_t begin, size_t end, vsg::ref_ptr<vsg::Latch> done) : style(style), begin(begin), end(end), done(done) {}

  void run() override {
    style.turn(begin, end);
    done->count_down();
  }

  const Style &style;
  const size_t begin, end;
  const vsg::ref_ptr<vsg::Latch> done;
};

void run(const Options &options) {
  const Target target = make_target(picture_size);
  const Style style = options.instanced ? draw_instanced(make_boxes(options.objects)) : draw_each(make_boxes(options.objects), options.workers);
  auto camera = make_camera(options.objects, picture_size);
  auto viewer = vsg::Viewer::create();
  viewer->assignRecordAndSubmitTaskAndPresentation(make_command_graphs(target, camera, style));
  auto hints = vsg::ResourceHints::create();
  hints->viewportStateHint = vsg::STATIC_VIEWPORTSTATE; // A dynamic one would be set in the primary, which secondaries do not inherit.
  if (const auto compiled = viewer->compile(hints); !compiled) throw vsg::Exception{"cannot compile the scene graph. " + compiled.message, compiled.result};
  if (style.parts.size() > 1) viewer->setupThreading();

  auto helpers = vsg::OperationThreads::create(options.workers - 1);
  auto done = vsg::Latch::create(0);
  std::vector<vsg::ref_ptr<vsg::Operation>> shares;
  for (size_t i = 0; i < size_t(options.workers); i++)
    shares.push_back(Share::create(style, options.objects * i / options.workers, options.objects * (i + 1) / options.workers, done));

  for (int frame = 0; frame < options.frames && viewer->advanceToNextFrame(); frame++) {
    done->set(options.workers);
    helpers->add(shares.begin(), shares.end());
    helpers->run();
    done->wait();
    if (style.dynamic) style.dynamic->dirty();
    if (frame > 0) orbit(*camera);
    viewer->update();
    viewer->recordAndSubmit();
  }
  viewer->deviceWaitIdle();
  if (options.picture) write_picture(target, std::cout);
}

} // namespace

int main(int argc, char **argv) {
  vsg::Logger::instance()->level = vsg::Logger::LOGGER_WARN; // Lesser messages go to standard output, as the picture does.
  try {
    run(parse({argv + 1, argv + argc}));
    return 0;
  } catch (const std::invalid_argument &error) {
    std::cerr << "peer: " << error.what() << "\nusage: peer each|instanced OBJECTS WORKERS FRAMES [--picture]\n";
    return 2;
  } catch (const vsg::Exception &error) {
    std::cerr << "peer: " << error.message << " (VkResult " << error.result << ")\n";
  } catch (const std::exception &error) {
    std::cerr << "peer: " << error.what() << '\n';
  }
  return 1;
}
