package dvdstore.cli;

import dvdstore.loader.Schema;
import dvdstore.store.Engine;
import dvdstore.store.Size;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "schema",
        description = "Prints the SQL that a load would run.",
        footer = {
            "  ds schema --engine mysql",
            "  ds schema --engine sqlserver --size 100GB --place \"data=E:\\data,index=F:\\index\""
        })
final class SchemaCommand implements Runnable {
    @Option(names = "--engine", paramLabel = "NAME", required = true, description = "postgresql, mysql or sqlserver.")
    Engine engine;

    @Option(
            names = "--size",
            paramLabel = "SIZE",
            defaultValue = "1GB",
            description = "What SQL Server's files are sized for (default: 1GB).")
    Size size;

    @Mixin
    DesignOptions options;

    @Override
    public void run() {
        System.out.print(new Schema(engine, options.design(size, DesignOptions.USUAL_SEED)).script());
    }
}
