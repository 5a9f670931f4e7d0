/* Compiles a shader from memory to memory. */
#include <refract.h>
#include <stdio.h>
#include <string.h>

int main(void) {
    const char *source = "float4 main() : SV_Target { return TINT; }";
    const char *arguments[] = {"-T", "ps_6_0", "-spirv", "-DTINT=0.5"};

    RefractJob *job = refract_job_create();
    if (!job)
        return 1;
    refract_job_add_arguments(job, arguments, 4);
    refract_job_set_source(job, "tint.hlsl", source, strlen(source));
    RefractStatus status = refract_job_run(job);
    fputs(refract_job_messages(job, false), stderr);
    if (status == REFRACT_OK)
        printf("%zu bytes of SPIR-V\n", refract_job_output(job, 0)->size);
    refract_job_destroy(job);
    return status != REFRACT_OK;
}
