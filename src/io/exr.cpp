/* The C++ API is used because the C one, in OpenEXR 3.1, cannot read DWA and misreads float B44. */
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfOutputFile.h>
#include <ImfPartType.h>
#include <ImfThreading.h>

#include <Iex.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <vector>

extern "C" {
#include "io/exr.h"
#include "io/plane.h"
}

namespace {

class Reader : public Imf::IStream {
  public:
    explicit Reader(FILE *stream) : IStream("EXR"), file(stream) {}
    bool read(char *bytes, int count) override {
        if (count < 0 || fread(bytes, 1, count, file) != size_t(count))
            throw Iex::InputExc("The file ends early.");
        return true;
    }
    uint64_t tellg() override { return ftello(file); }
    void seekg(uint64_t position) override { fseeko(file, off_t(position), SEEK_SET); }

  private:
    FILE *file;
};

class Writer : public Imf::OStream {
  public:
    explicit Writer(FILE *stream) : OStream("EXR"), file(stream) {}
    void write(const char *bytes, int count) override { fwrite(bytes, 1, count, file); }
    uint64_t tellp() override { return ftello(file); }
    void seekp(uint64_t position) override { fseeko(file, off_t(position), SEEK_SET); }

  private:
    FILE *file;
};

} // namespace

struct io_exr : private Reader, Imf::MultiPartInputFile {
    explicit io_exr(FILE *stream)
        : Reader(stream), MultiPartInputFile(static_cast<Reader &>(*this)) {}
};

namespace {

bool fail_reading(const io_source *source, const std::exception &problem, io_error *error) {
    if (feof(source->file) != 0)
        return io_fail_truncated(error);
    /* Each layer of the library puts 'Cannot read "EXR". ' or the like before the cause. */
    const std::string text = problem.what(), stream = "\"EXR\". ";
    size_t found = text.rfind(stream);
    size_t cause = found == std::string::npos ? 0 : found + stream.size();
    return io_fail_damaged(error, IO_EXR, text.c_str() + cause);
}

bool check_window(const Imath::Box2i &box, io_error *error) {
    return io_check_size(int64_t(box.max.x) - box.min.x + 1, int64_t(box.max.y) - box.min.y + 1,
                         error);
}

io_stored_channel describe_part(const Imf::Header &header, int part) {
    const Imath::Box2i &data = header.dataWindow(), &display = header.displayWindow();
    io_stored_channel channel{};
    channel.part = part;
    channel.width = data.size().x + 1;
    channel.height = data.size().y + 1;
    channel.windows = {data.min.x,
                       data.min.y,
                       display.min.x,
                       display.min.y,
                       uint32_t(display.size().x + 1),
                       uint32_t(display.size().y + 1),
                       header.pixelAspectRatio()};
    channel.is_deep = header.hasType() && Imf::isDeepData(header.type());
    snprintf(channel.view, sizeof channel.view, "%s",
             header.hasView() ? header.view().c_str() : "");
    return channel;
}

/* In a file of several parts, a bare or repeated name takes its part's name as its layer. */
void name_channels(const io_exr &exr, std::vector<io_stored_channel> &channels) {
    std::map<std::string, int> uses;
    for (const io_stored_channel &channel : channels)
        uses[channel.exr_name]++;
    for (io_stored_channel &channel : channels) {
        std::string name = channel.exr_name;
        if (exr.parts() > 1 && (uses[name] > 1 || name.find('.') == std::string::npos))
            name.insert(0, exr.header(channel.part).name() + ".");
        snprintf(channel.name, sizeof channel.name, "%s", name.c_str());
    }
}

bool list_channels(io_source *source, io_error *error) {
    const io_sample samples[] = {IO_UINT32, IO_FLOAT16, IO_FLOAT32}; /* by Imf::PixelType */
    std::vector<io_stored_channel> channels;
    for (int part = 0; part < source->exr->parts(); part++) {
        const Imf::Header &header = source->exr->header(part);
        if (!check_window(header.dataWindow(), error) ||
            !check_window(header.displayWindow(), error))
            return false;
        io_stored_channel channel = describe_part(header, part);
        for (auto i = header.channels().begin(); i != header.channels().end(); ++i) {
            channel.exr_name = i.name();
            channel.sample = samples[i.channel().type];
            channel.is_subsampled = i.channel().xSampling != 1 || i.channel().ySampling != 1;
            channels.push_back(channel);
        }
    }
    if (channels.empty() || channels.size() > IO_MAX_CHANNELS)
        return io_fail(error, "it has %zu channels, and must have 1 to %d", channels.size(),
                       IO_MAX_CHANNELS);
    name_channels(*source->exr, channels);
    source->channels =
        static_cast<io_stored_channel *>(calloc(channels.size(), sizeof channels[0]));
    if (source->channels == nullptr)
        return io_fail(error, "not enough memory");
    std::copy(channels.begin(), channels.end(), source->channels);
    source->channel_count = channels.size();
    return true;
}

void read_part(io_exr &exr, int part, const io_request *requests, size_t count) {
    const Imath::Box2i &window = exr.header(part).dataWindow();
    Imf::FrameBuffer buffer;
    for (size_t i = 0; i < count; i++)
        if (requests[i].channel->part == part)
            buffer.insert(requests[i].channel->exr_name,
                          Imf::Slice::Make(Imf::FLOAT, requests[i].plane, window));
    if (buffer.begin() == buffer.end())
        return;
    Imf::InputPart input(exr, part);
    input.setFrameBuffer(buffer);
    input.readPixels(window.min.y, window.max.y);
}

Imath::Box2i box_at(int32_t x, int32_t y, uint32_t width, uint32_t height) {
    return {{x, y}, {x + int(width) - 1, y + int(height) - 1}};
}

Imf::Header header_of(const io_exr_content &content) {
    const io_windows &w = content.windows;
    Imf::Header header(box_at(w.display_x, w.display_y, w.display_width, w.display_height),
                       box_at(w.data_x, w.data_y, content.width, content.height), w.pixel_aspect);
    header.compression() = Imf::ZIP_COMPRESSION;
    header.zipCompressionLevel() = 1; /* the fastest; the default of 4 saves only a few percent */
    for (size_t i = 0; i < content.plane_count; i++)
        header.channels().insert(content.planes[i].name,
                                 Imf::Channel(content.planes[i].as_half ? Imf::HALF : Imf::FLOAT));
    return header;
}

/* A finite value stays finite. */
half to_half(float value) {
    const float most = 65504;
    return std::isfinite(value) ? std::clamp(value, -most, most) : value;
}

/* The library writes halves only from halves, so they are converted a band at a time. */
void write_pixels(Imf::OutputFile &output, const io_exr_content &content) {
    const uint32_t band = 256;
    std::vector<std::vector<half>> halves(content.plane_count);
    for (uint32_t top = 0; top < content.height; top += band) {
        uint32_t rows = std::min(band, content.height - top);
        Imath::Box2i window =
            box_at(content.windows.data_x, content.windows.data_y + int(top), content.width, rows);
        Imf::FrameBuffer buffer;
        for (size_t i = 0; i < content.plane_count; i++) {
            const io_exr_plane &plane = content.planes[i];
            const float *values = plane.values + size_t(top) * content.width;
            halves[i].resize(plane.as_half ? size_t(rows) * content.width : 0);
            std::transform(values, values + halves[i].size(), halves[i].begin(), to_half);
            buffer.insert(plane.name, plane.as_half
                                          ? Imf::Slice::Make(Imf::HALF, halves[i].data(), window)
                                          : Imf::Slice::Make(Imf::FLOAT, values, window));
        }
        output.setFrameBuffer(buffer);
        output.writePixels(int(rows));
    }
}

} // namespace

void io_set_threads(int count) {
    try {
        Imf::setGlobalThreadCount(count > 1 ? count : 0);
    } catch (const std::exception &) { /* the threads that did start will do the work */
    }
}

bool io_exr_open(io_source *source, io_error *error) {
    try {
        /* The library sizes its tables from the header before it shows us one. */
        Imf::Header::setMaxImageSize(IO_MAX_SIDE, IO_MAX_SIDE);
        Imf::Header::setMaxTileSize(IO_MAX_SIDE, IO_MAX_SIDE);
        source->exr = new io_exr(source->file);
        return list_channels(source, error);
    } catch (const std::exception &problem) {
        return fail_reading(source, problem, error);
    }
}

void io_exr_close(io_exr *exr) { delete exr; }

bool io_exr_read(const io_source *source, const io_request *requests, size_t count,
                 io_error *error) {
    for (size_t i = 0; i < count; i++) {
        const io_stored_channel *channel = requests[i].channel;
        if (channel->is_deep)
            return io_fail(error,
                           "this is a deep EXR, with many samples a pixel; flatten it first");
        if (channel->is_subsampled)
            return io_fail(error, "channel %s is subsampled; save the file as RGB", channel->name);
        if (!source->exr->partComplete(channel->part))
            return io_fail_truncated(error);
    }
    try {
        for (int part = 0; part < source->exr->parts(); part++)
            read_part(*source->exr, part, requests, count);
        return true;
    } catch (const std::exception &problem) {
        return fail_reading(source, problem, error);
    }
}

bool io_encode_exr(FILE *file, const void *content, io_error *error) {
    try {
        const auto &image = *static_cast<const io_exr_content *>(content);
        Writer stream(file);
        Imf::OutputFile output(stream, header_of(image));
        write_pixels(output, image);
        return true;
    } catch (const std::exception &problem) {
        return io_fail(error, "%s", problem.what());
    }
}
