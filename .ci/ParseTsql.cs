// Parses T-SQL files with Microsoft's ScriptDom, in the grammar of SQL Server 2016, the oldest that ds supports.
using System;
using System.Collections.Generic;
using System.IO;
using Microsoft.SqlServer.TransactSql.ScriptDom;

static class ParseTsql
{
    static IList<ParseError> Parse(string sql)
    {
        IList<ParseError> errors;
        new TSql130Parser(true).Parse(new StringReader(sql.Replace("= ?", "= @parameter")), out errors);
        return errors;
    }

    static int Main(string[] files)
    {
        int failures = Parse("SELECT TOP (1) FROM orders1").Count > 0 ? 0 : 1;
        foreach (string file in files)
        {
            foreach (ParseError error in Parse(File.ReadAllText(file)))
            {
                Console.WriteLine(file + ":" + error.Line + ": " + error.Message);
                failures++;
            }
        }
        Console.WriteLine("ScriptDom: " + failures + " errors in " + files.Length + " files");
        return failures == 0 ? 0 : 1;
    }
}
