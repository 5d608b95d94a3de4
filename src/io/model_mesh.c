/* assimp's meshes, copied into world space. */
#include "io/model_job.h"

#include <assimp/mesh.h>
#include <math.h>
#include <stdlib.h>

typedef bool mesh_visitor(io_model_job *job, const struct aiMesh *source, const io_frame *frame);

static uint32_t count_triangles(const struct aiMesh *source) {
    uint32_t count = 0;
    for (unsigned i = 0; i < source->mNumFaces; i++)
        count += source->mFaces[i].mNumIndices == 3;
    return count;
}

/* Lines have no surface, and are left out. */
static bool is_point_cloud(const struct aiMesh *source) {
    for (unsigned i = 0; i < source->mNumFaces; i++)
        if (source->mFaces[i].mNumIndices > 1)
            return false;
    return source->mNumVertices > 0;
}

static double along(const io_frame *frame, int axis, const struct aiVector3D *v) {
    const double(*m)[3] = frame->columns;
    return m[0][axis] * v->x + m[1][axis] * v->y + m[2][axis] * v->z;
}

/* The matrix of cofactors turns normals, and stays defined when a scale is 0. */
static double cofactors(const io_frame *frame, io_frame *result) {
    const double(*m)[3] = frame->columns;
    for (int column = 0; column < 3; column++) {
        const double *a = m[(column + 1) % 3], *b = m[(column + 2) % 3];
        for (int i = 0; i < 3; i++)
            result->columns[column][i] =
                a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
    }
    const double *first = result->columns[0];
    return m[0][0] * first[0] + m[0][1] * first[1] + m[0][2] * first[2]; /* the determinant */
}

static bool copy_positions(const io_model_job *job, const struct aiMesh *source,
                           const io_frame *frame, float *to) {
    io_model *model = job->model;
    for (unsigned v = 0; v < source->mNumVertices; v++) {
        for (int i = 0; i < 3; i++, to++) {
            double value = along(frame, i, &source->mVertices[v]) + frame->columns[3][i];
            if (!(fabs(value) < 1e18))
                return io_fail(job->error, "a vertex is at %g, but must be within 1e18 of 0",
                               value);
            *to = (float)value;
            bool is_first = model->mesh_count == 1 && v == 0;
            model->low[i] = is_first || *to < model->low[i] ? *to : model->low[i];
            model->high[i] = is_first || *to > model->high[i] ? *to : model->high[i];
        }
    }
    return true;
}

static void copy_normals(const struct aiMesh *source, const io_frame *turn, double sign,
                         float *to) {
    for (unsigned v = 0; v < source->mNumVertices; v++, to += 3) {
        double n[3];
        for (int i = 0; i < 3; i++)
            n[i] = along(turn, i, &source->mNormals[v]);
        double length = sqrt(n[0] * n[0] + n[1] * n[1] + n[2] * n[2]);
        for (int i = 0; i < 3 && isnormal(length); i++)
            to[i] = (float)(sign * n[i] / length);
    }
}

/* assimp counts v upward in every format. */
static void copy_uvs(const struct aiMesh *source, const io_uv_rule *rule, float *to) {
    const struct aiVector3D *from = source->mTextureCoords[rule->set];
    for (unsigned v = 0; v < source->mNumVertices; v++) {
        for (int i = 0; i < 2; i++) {
            const double *row = rule->rows[i];
            double value = row[0] * from[v].x + row[1] * (1.0 - from[v].y) + row[2];
            *to++ = fabs(value) < 1e18 ? (float)value : 0;
        }
    }
}

static float share_of(float value) { return fminf(fmaxf(value, 0), 1); }

/* Only glTF keeps its vertices' colours linear. */
static void copy_colors(const struct aiMesh *source, bool is_linear, float *to) {
    float light[256]; /* most files hold bytes, and a point cloud holds millions */
    for (int code = 0; code < 256 && !is_linear; code++)
        light[code] = (float)brume_srgb_to_linear(code / 255.0);
    for (unsigned v = 0; v < source->mNumVertices; v++, to += 4) {
        const struct aiColor4D *from = &source->mColors[0][v];
        const float values[] = {from->r, from->g, from->b, from->a};
        for (int i = 0; i < 4; i++)
            to[i] = share_of(values[i]);
        for (int i = 0; i < 3 && !is_linear; i++) {
            int code = (int)fminf(to[i] * 255, 254);
            to[i] = light[code] + (light[code + 1] - light[code]) * (to[i] * 255 - (float)code);
        }
    }
}

static void copy_triangles(const struct aiMesh *source, bool is_mirrored, uint32_t *to) {
    for (unsigned i = 0; i < source->mNumFaces; i++) {
        const struct aiFace *face = &source->mFaces[i];
        for (unsigned k = 0; k < 3 && face->mNumIndices == 3; k++)
            *to++ = face->mIndices[is_mirrored ? 2 - k : k];
    }
}

static bool allocate_mesh(const struct aiMesh *source, bool has_uvs, io_mesh *mesh,
                          io_error *error) {
    size_t count = mesh->vertex_count;
    mesh->positions = io_allocate(3 * count + 1, sizeof(float), error);
    if (source->mNormals)
        mesh->normals = io_allocate(3 * count, sizeof(float), error);
    if (has_uvs)
        mesh->uvs = io_allocate(2 * count, sizeof(float), error);
    if (source->mColors[0])
        mesh->colors = io_allocate(4 * count, sizeof(float), error);
    mesh->indices = io_allocate(mesh->triangle_count, 3 * sizeof(uint32_t), error);
    return mesh->positions && mesh->indices && (mesh->normals || !source->mNormals) &&
           (mesh->uvs || !has_uvs) && (mesh->colors || !source->mColors[0]);
}

static bool add_mesh(io_model_job *job, const struct aiMesh *source, const io_frame *frame) {
    uint32_t triangles = count_triangles(source);
    if (triangles == 0 && !is_point_cloud(source))
        return true;
    io_model *model = job->model;
    io_mesh *mesh = &model->meshes[model->mesh_count++];
    *mesh = (io_mesh){.vertex_count = source->mNumVertices,
                      .triangle_count = triangles,
                      .material = &model->materials[source->mMaterialIndex]};
    const io_uv_rule *rule = &job->uv_rules[source->mMaterialIndex];
    bool has_uvs = rule->set < AI_MAX_NUMBER_OF_TEXTURECOORDS && source->mTextureCoords[rule->set];
    if (!allocate_mesh(source, has_uvs, mesh, job->error) ||
        !copy_positions(job, source, frame, mesh->positions))
        return false;
    io_frame turn;
    bool is_mirrored = cofactors(frame, &turn) < 0;
    copy_triangles(source, is_mirrored, mesh->indices);
    if (mesh->normals)
        copy_normals(source, &turn, is_mirrored ? -1 : 1, mesh->normals);
    if (mesh->uvs)
        copy_uvs(source, rule, mesh->uvs);
    if (mesh->colors)
        copy_colors(source, job->gltf != NULL, mesh->colors);
    return true;
}

static bool visit_meshes(io_model_job *job, mesh_visitor *visit) {
    const struct aiScene *scene = job->scene;
    for (unsigned i = 0; !job->gltf && i < scene->mNumMeshes; i++)
        if (!visit(job, scene->mMeshes[i], &IO_IDENTITY))
            return false;
    for (size_t i = 0; i < job->placement_count; i++) {
        const io_placement *place = &job->placements[i];
        const struct aiNode *node = scene->mRootNode->mChildren[place->mesh];
        for (unsigned k = 0; k < node->mNumMeshes; k++)
            if (!visit(job, scene->mMeshes[node->mMeshes[k]], &place->frame))
                return false;
    }
    return true;
}

bool io_check_model_size(double meshes, double primitives, double vertices, io_error *error) {
    if (meshes > IO_MAX_MESHES)
        return io_fail(error, "it is past the limit of %d meshes", IO_MAX_MESHES);
    return (primitives <= IO_MAX_PRIMITIVES && vertices <= 3.0 * IO_MAX_PRIMITIVES) ||
           io_fail(error, "it is past the limit of %d triangles and points", IO_MAX_PRIMITIVES);
}

/* Before anything is copied, as a small file can place a large mesh many times. */
static bool count_mesh(io_model_job *job, const struct aiMesh *source, const io_frame *frame) {
    (void)frame;
    io_model *model = job->model;
    model->triangle_count += count_triangles(source);
    model->point_count += is_point_cloud(source) ? source->mNumVertices : 0;
    job->vertex_count += source->mNumVertices + 1;
    if (!io_check_model_size((double)++job->part_count,
                             (double)(model->triangle_count + model->point_count),
                             (double)job->vertex_count, job->error))
        return false;
    return source->mMaterialIndex < model->material_count ||
           io_fail(job->error, "a mesh has no material");
}

bool io_read_meshes(io_model_job *job) {
    if (!visit_meshes(job, count_mesh))
        return false;
    job->model->meshes = io_allocate(job->part_count, sizeof(io_mesh), job->error);
    return job->model->meshes && visit_meshes(job, add_mesh);
}
